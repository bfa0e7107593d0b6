# As a player: puts the next unused spot in their job, and queues the job.
execute store result score #used %name%.var run data get storage %name%:state used.%batch%
execute if score #used %name%.var matches %count%.. run return run function %name%:empty
scoreboard players set #size %name%.var %page%
scoreboard players operation #page %name%.var = #used %name%.var
scoreboard players operation #slot %name%.var = #used %name%.var
execute store result storage %name%:work next.page int 1 run scoreboard players operation #page %name%.var /= #size %name%.var
execute store result storage %name%:work next.slot int 1 run scoreboard players operation #slot %name%.var %= #size %name%.var
execute store result storage %name%:state used.%batch% int 1 run scoreboard players add #used %name%.var 1
function %name%:fetch with storage %name%:work next
data modify storage %name%:work job merge value {dimension:"%dimension%",held:0,polls:0}
data modify storage %name%:state jobs append from storage %name%:work job
