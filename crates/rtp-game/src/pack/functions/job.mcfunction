#> job/wait
scoreboard players add #waited %name%.var 1
execute if score #waited %name%.var >= #due %name%.var run function %name%:job/step

#> job/step
# The job is the one spot whose chunk is loading. It belongs to nobody until the chunk is there.
execute store success score #loading %name%.var if data storage %name%:state job
execute if score #loading %name%.var matches 1 run function %name%:job/poll
execute if score #loading %name%.var matches 0 run function %name%:job/start

#> job/start
# All areas of all packs together load one chunk a tick.
function %name%:queue/next
execute if score #next %name%.var matches 2147483647 run function %name%:queue/close
execute in minecraft:overworld store result score #now %name%.var run time query gametime
execute if score #busy %name%.var matches 1 unless score #now %name%.var = #loaded rtp.shared run function %name%:job/choose

#> job/choose
# The stock comes first. Its spot stays in it, marked, so that it can still be withdrawn.
data modify storage %name%:state job set from storage %stock%[0]
execute if data storage %name%:state job run data modify storage %stock%[0].loading set value 1b
execute unless data storage %name%:state job run function %name%:spots/take
execute unless data storage %name%:state job as @a if score @s %name%.ticket = #next %name%.var run function %name%:queue/empty
execute if data storage %name%:state job run function %name%:job/load

#> job/load
scoreboard players operation #loaded rtp.shared = #now %name%.var
scoreboard players set #waited %name%.var 0
scoreboard players set #due %name%.var 1
data modify storage %name%:state job merge value {dimension:"%dimension%",at:[0.0d,0.0d,0.0d]}
execute store result storage %name%:state job.at[0] double 1 run data get storage %name%:state job.x
execute store result storage %name%:state job.at[1] double 1 run data get storage %name%:state job.y
execute store result storage %name%:state job.at[2] double 1 run data get storage %name%:state job.z
execute %as_new_marker% run function %name%:marker/force

#> job/poll
# After 1, 2, 4 and so on up to 256 ticks.
scoreboard players operation #due %name%.var += #due %name%.var
execute %as_new_marker% run function %name%:marker/poll
execute if score #waited %name%.var matches 256.. if data storage %name%:state job run function %name%:job/expire

#> job/expire
function %name%:job/use
function %name%:queue/next
execute as @a if score @s %name%.ticket = #next %name%.var run function %name%:queue/give_up
function %name%:job/drop

#> job/drop
execute if data storage %name%:state job{held:1,dimension:"%dimension%"} %as_new_marker% run function %name%:marker/release
function %name%:job/end

#> job/end
data remove storage %name%:state job
scoreboard players set #due %name%.var 0

#> job/ready
# At the spot, which has loaded. If nobody waits any more, it stays unused.
function %name%:queue/next
execute unless data storage %name%:state job.n unless data storage %stock%[{loading:1b}] run scoreboard players set #next %name%.var -1
execute as @a if score @s %name%.ticket = #next %name%.var run function %name%:job/serve
execute if data storage %name%:state job{held:1} run forceload remove ~ ~
function %name%:job/end

#> job/serve
# As the player, at the spot.
function %name%:player/vet
execute if score #refused %name%.var matches 1.. run function %name%:queue/leave
execute if score #refused %name%.var matches 0 run function %name%:job/try

#> job/try
tag @s add %name%.sent
function %name%:job/use
function %name%:test/spot
scoreboard players add #tries %name%.var 1
execute if score #doubts %name%.var matches 0 run function %name%:job/land
execute if score #tries %name%.var matches 10.. run function %name%:queue/give_up
tag @s remove %name%.sent

#> job/use
execute if data storage %name%:state job.n run data modify storage %name%:state used.%batch% set from storage %name%:state job.n
execute unless data storage %name%:state job.n run data remove storage %stock%[{loading:1b}]

#> job/land
# A teleport keeps the distance fallen so far, and slow falling clears it.
ride @s dismount
execute on passengers run ride @s dismount
effect give @s minecraft:slow_falling %slow_falling% 0 true
effect give @s minecraft:resistance %protection% 4 true
execute summon minecraft:marker run function %name%:marker/pull
%if_first_join%execute if entity @s[tag=%name%.new] run %tell_welcome%
execute unless entity @s[tag=%name%.new] run %tell_arrived%
function %name%:player/start_cooldown
function %name%:queue/leave

#> marker/force
# A marker carries a stored position into commands, with no macro. It lives for one function.
# Forcing a chunk fails if it is forced already, and then it is not ours to release.
data modify entity @s Pos set from storage %name%:state job.at
execute at @s store success storage %name%:state job.held int 1 run forceload add ~ ~
kill @s

#> marker/poll
data modify entity @s Pos set from storage %name%:state job.at
execute at @s positioned ~0.5 ~ ~0.5 if loaded ~ ~ ~ run function %name%:job/ready
kill @s

#> marker/release
data modify entity @s Pos set from storage %name%:state job.at
execute at @s run forceload remove ~ ~
kill @s

#> marker/pull
# To an entity, because relative coordinates keep a fall's speed. EssentialsX takes over tp in a macro line.
tp @a[tag=%name%.sent] @s
kill @s

#> spots/take
function %name%:spots/find
data modify storage %name%:state job set from storage %name%:work page.spots[0]

#> spots/find
# Sets page to the next unused spots, and the number of those after them. Spot n is used once the counter is n.
execute store result score #used %name%.var run data get storage %name%:state used.%batch%
data remove storage %name%:work page
function %name%:spots/all
execute if data storage %name%:work page run function %name%:spots/skip

#> spots/skip
execute store result score #number %name%.var run data get storage %name%:work page.spots[0].n
execute if score #number %name%.var <= #used %name%.var run data remove storage %name%:work page.spots[0]
execute if score #number %name%.var <= #used %name%.var run function %name%:spots/skip
