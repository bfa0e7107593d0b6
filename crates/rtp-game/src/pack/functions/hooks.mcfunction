#> load
# No counter is reset here, so a reload or a restart hands out no spot again.
function %name%:trigger/add
scoreboard objectives add %name%.ticket dummy
scoreboard objectives add %name%.retry dummy
scoreboard objectives add %last% dummy
scoreboard objectives add rtp.shared dummy
%if_warmup%function %name%:warmup/add
%if_stopwatch%function %name%:clock/add
%if_attends%scoreboard objectives add %name%.died deathCount
%if_on_respawn%scoreboard objectives add %name%.alive minecraft.custom:minecraft.time_since_death
execute unless score #served %name%.ticket matches 0.. run scoreboard players operation #served %name%.ticket = #tickets %name%.ticket
# What was loading is not used yet, and this pack may have struck it out.
function %name%:job/abandon
data modify storage %name%:state job set from storage %name%:state probe
data remove storage %name%:state probe
function %name%:job/abandon
data remove storage %name%:state ready
data modify storage %name%:state pack set value {dimension:"%dimension%"}
%if_macros%execute if data storage %name%:state jobs[0] run function %name%:earlier/jobs
%if_generate%function %name%:land/begin
scoreboard players set #busy %name%.var 1

#> tick
scoreboard players enable @a %name%
execute if score #usable %name%.var matches 1 as @a unless score @s %name% matches 0 if score @s %name% = @s %name% run function %name%:player/trigger
%if_attends%execute as @e[type=minecraft:player] unless score @s %name%.died matches 0 run function %name%:player/attend
execute if score #busy %name%.var matches 1 run function %name%:job/wait

#> send
# For command blocks and other packs: sends the player who runs it, whatever their cooldown and tags, at no price.
execute if entity @s[type=minecraft:player] unless score @s %name%.ticket > #served %name%.ticket run function %name%:player/bring

#> left
# For admins: the number of unused spots and places, in the pack and in the stock.
function %name%:spots/find
execute store result score #left %name%.var run data get storage %name%:work page.after
execute store result score #count %name%.var run data get storage %name%:work page.spots
scoreboard players operation #left %name%.var += #count %name%.var
execute store result score #count %name%.var run data get storage %stock%
scoreboard players operation #left %name%.var += #count %name%.var
%unless_macros%tellraw @s {"score":{"name":"#left","objective":"%name%.var"}}
%if_macros%return run scoreboard players get #left %name%.var
