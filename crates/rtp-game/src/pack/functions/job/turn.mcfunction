# The job of a player who left ends here.
$execute unless entity @a[scores={%name%.ticket=$(ticket)}] run return run function %name%:job/release with storage %name%:work job
$execute as @a[scores={%name%.ticket=$(ticket)},limit=1] in $(dimension) positioned $(pos) run function %name%:job/poll
