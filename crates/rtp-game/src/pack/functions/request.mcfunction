# As a player who used the trigger.
scoreboard players set @s %name% 0
data modify storage %name%:work job set value {ticket:0}
execute store result storage %name%:work job.ticket int 1 run scoreboard players get @s %name%.ticket
function %name%:admit with storage %name%:work job
