#> alias/load
# Another pack may have an area with this trigger. Then its function sets #left, and the trigger is left to it.
function %name%:trigger/add
scoreboard players operation #alias %name%.var = #usable %name%.var
scoreboard players reset #left %name%.var
function #%name%:other_pack
execute if score #left %name%.var matches 0.. run scoreboard players set #alias %name%.var 0

#> alias/tick
scoreboard players enable @a %name%
execute if score #alias %name%.var matches 1 as @a unless score @s %name% matches 0 if score @s %name% = @s %name% run function %name%:alias/trigger

#> send
function %first%:send
