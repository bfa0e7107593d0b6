#> job/wait
%if_timed%execute in minecraft:overworld store result score #now %name%.var run time query gametime
%if_warmup%execute as @a if score @s %name%.warm = #now %name%.var run function %name%:warmup/check
scoreboard players add #waited %name%.var 1
execute if score #waited %name%.var >= #due %name%.var run function %name%:job/step
%if_generate%execute if score #preparing %name%.var matches 1 run function %name%:land/wait

#> job/step
# The job is the one spot whose chunk is loading, and #due is 0 without one. It belongs to nobody until the chunk is there.
execute if score #due %name%.var matches 1.. run function %name%:job/poll
execute if score #due %name%.var matches 0 run function %name%:job/start

#> job/start
# All areas of all packs together load one chunk a tick.
function %name%:queue/next
%unless_timed%execute in minecraft:overworld store result score #now %name%.var run time query gametime
execute if score #next %name%.var matches 2147483647 run function %name%:queue/close
execute if score #busy %name%.var matches 1 unless score #now %name%.var = #loaded rtp.shared run function %name%:job/choose

#> job/choose
# The stock comes first. Its spot stays in it, marked, so that it can still be withdrawn.
data modify storage %name%:state job set from storage %stock%[0]
execute if data storage %name%:state job run data modify storage %stock%[0].loading set value 1b
%unless_generate%execute unless data storage %name%:state job run function %name%:spots/take
%if_generate%execute unless data storage %name%:state job run data modify storage %name%:state job set from storage %name%:state ready[0]
execute %none_to_come%unless data storage %name%:state job as @a if score @s %name%.ticket = #next %name%.var run function %name%:queue/empty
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
execute if score #due %name%.var matches 512.. run function %name%:job/expire

#> job/expire
function %name%:job/use
function %name%:queue/next
execute as @a if score @s %name%.ticket = #next %name%.var run function %name%:queue/give_up
function %name%:job/abandon

#> job/abandon
execute store result score #held %name%.var run data get storage %name%:state job.held
%if_macros%execute if score #held %name%.var matches 1 unless data storage %name%:state job{dimension:"%dimension%"} run function %name%:earlier/release with storage %name%:state job
execute if score #held %name%.var matches 1 if data storage %name%:state job{dimension:"%dimension%"} %as_new_marker% run function %name%:marker/release
function %name%:job/end

#> job/end
data remove storage %name%:state job
scoreboard players set #due %name%.var 0

#> job/ready
# At the spot, which has loaded. If nobody waits any more, it stays unused.
function %name%:queue/next
execute unless data storage %name%:state job.n unless data storage %stock%[{loading:1b}] run scoreboard players set #next %name%.var -1
%if_warmup%scoreboard players set #waited %name%.var 0
%if_warmup%scoreboard players set #due %name%.var 0
%if_warmup%execute if score #next %name%.var matches 2147483647 if score #now %name%.var < #warm_until %name%.var run scoreboard players set #due %name%.var 5
execute as @a if score @s %name%.ticket = #next %name%.var run function %name%:job/serve
%if_warmup%execute if score #due %name%.var matches 0 run function %name%:job/release
%unless_warmup%function %name%:job/release

#> job/release
execute store result score #held %name%.var run data get storage %name%:state job.held
execute if score #held %name%.var matches 1 run forceload remove ~ ~
data remove storage %name%:state job
scoreboard players set #due %name%.var 0

#> job/serve
# As the player, at the spot.
function %name%:player/vet
execute if score #refused %name%.var matches 1.. run function %name%:queue/leave
execute if score #refused %name%.var matches 0 run function %name%:job/try

#> job/try
tag @s add %name%.sent
function %name%:job/use
function %name%:test/spot
execute if data storage %name%:state job.n if block ~ ~-1 ~ #%name%:ground run scoreboard players remove #doubts %name%.var 1
execute unless data storage %name%:state job.n if block ~ ~-1 ~ #%name%:any_ground run scoreboard players remove #doubts %name%.var 1
scoreboard players add #tries %name%.var 1
execute if score #doubts %name%.var matches 0 run function %name%:job/land
execute if score #tries %name%.var matches 10.. run function %name%:queue/give_up
tag @s remove %name%.sent

#> job/use
execute if data storage %name%:state job.n run data modify storage %name%:state used.%batch% set from storage %name%:state job.n
%if_generate%execute if data storage %name%:state job.n run function %name%:land/used
execute unless data storage %name%:state job.n run data remove storage %stock%[{loading:1b}]

#> job/land
# A plugin may forbid the teleport. Then it counts as the last try.
execute if entity @s[tag=%name%.asked] at @s run function %back%:note
function %name%:player/move
scoreboard players set #tries %name%.var 10
execute if entity @s[distance=..2] run function %name%:job/arrive

#> job/arrive
execute if entity @s[tag=%name%.asked] run function %name%:player/pay
function %name%:job/log
%if_coordinates%execute store result score #x %name%.var run data get storage %name%:state job.x
%if_coordinates%execute store result score #y %name%.var run data get storage %name%:state job.y
%if_coordinates%execute store result score #z %name%.var run data get storage %name%:state job.z
%if_first_join%execute if entity @s[tag=%name%.new] run %tell_welcome%
execute unless entity @s[tag=%name%.new] run %tell_arrived%
%if_set_spawn%function %name%:job/set_spawn
function %name%:queue/leave
%if_after%function %name%:after

#> job/log
# For the history that rtp serve keeps.
scoreboard players add #sent %name%.ticket 1
data modify storage %name%:state sent append value {n:0,x:0,y:0,z:0,tick:0}
execute store result storage %name%:state sent[-1].n int 1 run scoreboard players get #sent %name%.ticket
data modify storage %name%:state sent[-1].x set from storage %name%:state job.x
data modify storage %name%:state sent[-1].y set from storage %name%:state job.y
data modify storage %name%:state sent[-1].z set from storage %name%:state job.z
data modify storage %name%:state sent[-1].id set from entity @s UUID
execute in minecraft:overworld store result storage %name%:state sent[-1].tick int 1 run time query gametime
execute if data storage %name%:state sent[256] run data remove storage %name%:state sent[0]

#> job/set_spawn
# A bed is kept. A point that a command has set is forced, and gives way. The keys changed in 1.21.5.
%if_set_spawn%execute unless data entity @s SpawnX unless data entity @s respawn run spawnpoint @s ~ ~ ~
%if_set_spawn%execute if entity @s[nbt={SpawnForced:1b}] run spawnpoint @s ~ ~ ~
%if_set_spawn%execute if entity @s[nbt={respawn:{forced:1b}}] run spawnpoint @s ~ ~ ~

#> after
# By itself, since the game drops a whole function for one faulty command.
execute at @s run %after%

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

#> spots/take
%unless_generate%function %name%:spots/find
%unless_generate%data modify storage %name%:state job set from storage %name%:work page.spots[0]

#> spots/find
# Spot n is used once the counter is n.
execute store result score #used %name%.var run data get storage %name%:state used.%batch%
function %name%:spots/after

#> spots/after
# Sets page to the next spots after number #used, and the count of those after them.
data remove storage %name%:work page
function %name%:spots/all
execute if data storage %name%:work page run function %name%:spots/skip

#> spots/skip
execute store result score #number %name%.var run data get storage %name%:work page.spots[0].n
execute if score #number %name%.var <= #used %name%.var run data remove storage %name%:work page.spots[0]
execute if score #number %name%.var <= #used %name%.var run function %name%:spots/skip
