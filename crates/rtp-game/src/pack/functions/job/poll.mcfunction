# As the player, at the spot. Forcing a chunk fails if it is forced already, and then it is not ours to release.
execute store success score #forced %name%.var run forceload add ~ ~
execute if score #forced %name%.var matches 1 run data modify storage %name%:work job.held set value 1
execute unless loaded ~ ~ ~ run return run function %name%:job/wait
execute store result score #safe %name%.var run function %name%:job/test
execute if score #safe %name%.var matches 1 run return run function %name%:job/land with storage %name%:work job
function %name%:job/release with storage %name%:work job
execute store result score #tries %name%.var run data get storage %name%:work job.tries
execute store result storage %name%:work job.tries int 1 run scoreboard players add #tries %name%.var 1
execute if score #tries %name%.var matches 10.. run return run function %name%:job/give_up
function %name%:take
