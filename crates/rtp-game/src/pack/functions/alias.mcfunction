#> load
function %name%:trigger/add

#> tick
scoreboard players enable @a %name%
execute if score #usable %name%.var matches 1 as @a unless score @s %name% matches 0 run function %name%:player/trigger

#> send
function %first%:send
