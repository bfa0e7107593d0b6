#> load
# No counter is reset here, so a reload or a restart hands out no spot again.
scoreboard objectives add %name% trigger
scoreboard objectives add %name%.ticket dummy
scoreboard objectives add %name%.var dummy
scoreboard objectives add %last% dummy
scoreboard objectives add rtp.shared dummy
# Only a trigger can be enabled. An older objective of that name and another type is left alone.
scoreboard players reset #probe %name%
execute store success score #usable %name%.var run scoreboard players enable #probe %name%
scoreboard players reset #probe %name%
execute if score #usable %name%.var matches 0 run say /trigger %name% is off, because the objective %name% is not a trigger. Remove it and reload, or give the pack another trigger.
execute unless score #served %name%.ticket matches 0.. run scoreboard players operation #served %name%.ticket = #tickets %name%.ticket
data modify storage %name%:state pack set value {dimension:"%dimension%"}
# The spot that was loading is not used yet, and this pack may have struck it out.
%if_macros%execute if data storage %name%:state job{held:1} unless data storage %name%:state job{dimension:"%dimension%"} run function %name%:earlier/release with storage %name%:state job
function %name%:job/drop
%if_macros%execute if data storage %name%:state jobs[0] run function %name%:earlier/jobs
scoreboard players set #busy %name%.var 1

#> tick
scoreboard players enable @a %name%
execute if score #usable %name%.var matches 1 as @a[scores={%name%=1..}] run function %name%:player/trigger
execute if score #usable %name%.var matches 1 as @a[scores={%name%=..-1}] run function %name%:player/trigger
%if_first_join%execute as @a[tag=!%name%.seen] run function %name%:first_join/greet
execute if score #busy %name%.var matches 1 run function %name%:job/wait

#> send
# For command blocks and other packs: sends the player who runs it, whatever their cooldown and tags.
execute if entity @s[type=minecraft:player] unless score @s %name%.ticket > #served %name%.ticket run function %name%:player/bring

#> left
# For admins: the number of unused spots, in the pack and in the stock.
function %name%:spots/find
execute store result score #left %name%.var run data get storage %name%:work page.after
execute store result score #count %name%.var if data storage %name%:work page.spots[]
scoreboard players operation #left %name%.var += #count %name%.var
execute store result score #count %name%.var if data storage %stock%[]
scoreboard players operation #left %name%.var += #count %name%.var
%unless_macros%tellraw @s {"score":{"name":"#left","objective":"%name%.var"}}
%if_macros%return run scoreboard players get #left %name%.var
