execute store result score #polls %name%.var run data get storage %name%:work job.polls
execute store result storage %name%:work job.polls int 1 run scoreboard players add #polls %name%.var 1
execute if score #polls %name%.var matches ..600 run return run data modify storage %name%:state jobs append from storage %name%:work job
function %name%:job/release with storage %name%:work job
function %name%:job/give_up
