#> earlier/release
# The trigger led to another dimension before this reload.
$execute in $(dimension) run forceload remove $(x) $(z)

#> earlier/jobs
# Packs of rtp 0.1.0 kept a job for each waiting player. Each is ended, and its player joins the queue.
function %name%:earlier/job with storage %name%:state jobs[0]
data remove storage %name%:state jobs[0]
execute if data storage %name%:state jobs[0] run function %name%:earlier/jobs

#> earlier/job
$execute if data storage %name%:state jobs[{ticket:$(ticket),held:1}] in $(dimension) positioned $(pos) run forceload remove ~ ~
$execute as @a[scores={%name%.ticket=$(ticket)}] run function %name%:send
