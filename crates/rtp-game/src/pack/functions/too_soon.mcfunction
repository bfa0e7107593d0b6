scoreboard players set #seconds %name%.var %cooldown%
scoreboard players operation #seconds %name%.var -= #since %name%.var
scoreboard players add #seconds %name%.var 19
scoreboard players set #ticks %name%.var 20
scoreboard players operation #seconds %name%.var /= #ticks %name%.var
tellraw @s [{"text":"You can teleport again in ","color":"gray"},{"score":{"name":"#seconds","objective":"%name%.var"}},{"text":" s."}]
