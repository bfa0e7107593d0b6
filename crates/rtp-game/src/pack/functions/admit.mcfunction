# As a player, with the ticket of their last request.
$execute if data storage %name%:state jobs[{ticket:$(ticket)}] run return run tellraw @s {"text":"Your spot is still loading.","color":"gray"}
execute in minecraft:overworld store result score #now %name%.var run time query gametime
scoreboard players operation #since %name%.var = #now %name%.var
scoreboard players operation #since %name%.var -= @s %name%.last
execute if score @s %name%.last matches 1.. if score #since %name%.var matches 0.. unless score #since %name%.var matches %cooldown%.. run return run function %name%:too_soon
scoreboard players set #found %name%.var 0
execute in %dimension% run scoreboard players set #found %name%.var 1
execute if score #found %name%.var matches 0 run return run tellraw @s {"text":"This server has no dimension %dimension%. Please tell an admin.","color":"red"}
# The cooldown starts now, so that asking and leaving cannot drain the spots.
scoreboard players operation @s %name%.last = #now %name%.var
scoreboard players add #tickets %name%.ticket 1
scoreboard players operation @s %name%.ticket = #tickets %name%.ticket
execute store result storage %name%:work job.ticket int 1 run scoreboard players get @s %name%.ticket
data modify storage %name%:work job.tries set value 0
function %name%:take
