scoreboard players enable @a %name%
execute as @a unless score @s %name% matches 0 run function %name%:request
# Jobs take turns, 16 a tick, to stay far below the limit on a chain of commands.
execute store result score #jobs %name%.var if data storage %name%:state jobs[]
execute if score #jobs %name%.var matches 17.. run scoreboard players set #jobs %name%.var 16
execute if score #jobs %name%.var matches 1.. run function %name%:job/each
