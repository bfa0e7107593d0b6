# A job leaves the queue for its turn, and joins it again only if it is not finished.
data modify storage %name%:work job set from storage %name%:state jobs[0]
data remove storage %name%:state jobs[0]
function %name%:job/turn with storage %name%:work job
scoreboard players remove #jobs %name%.var 1
execute if score #jobs %name%.var matches 1.. run function %name%:job/each
