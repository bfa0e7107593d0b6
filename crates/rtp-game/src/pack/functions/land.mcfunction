#> land/begin
# The pack looks ahead in its list, up to number #ahead, and keeps what passes in ready.
# That is only a cache: nothing in it counts as used, and each load starts it anew.
execute store result score #ahead %name%.var run data get storage %name%:state used.%batch%
scoreboard players set #stage %name%.var 0
scoreboard players set #pause %name%.var 0
scoreboard players set #failed %name%.var 0
scoreboard players set #exhausted %name%.var 0
scoreboard players set #preparing %name%.var 1

#> land/used
data remove storage %name%:state ready[0]
scoreboard players set #failed %name%.var 0
scoreboard players set #preparing %name%.var 1

#> land/wait
# All areas of all packs together take one step a tick.
scoreboard players set #busy %name%.var 1
scoreboard players remove #pause %name%.var 1
execute if score #pause %name%.var matches ..0 unless score #now %name%.var = #stepped rtp.shared run function %name%:land/step

#> land/step
# The stage is 0 between places, 1 once the biome has passed, 2 while the land is made, and then counts the walks.
scoreboard players operation #stepped rtp.shared = #now %name%.var
scoreboard players operation #was %name%.var = #stage %name%.var
execute if score #was %name%.var matches 0 run function %name%:land/next
execute if score #was %name%.var matches 1 run function %name%:land/pace
execute if score #was %name%.var matches 2.. %as_new_marker% run function %name%:marker/probe

#> land/next
# Where place after place fails, land is made only while somebody waits for it.
function %name%:queue/next
execute if data storage %name%:state ready[3] run scoreboard players set #preparing %name%.var 0
execute if score #failed %name%.var matches 8.. if score #next %name%.var matches 2147483647 run scoreboard players set #preparing %name%.var 0
execute if score #preparing %name%.var matches 1 run function %name%:land/take

#> land/take
scoreboard players set #pause %name%.var 2
scoreboard players operation #used %name%.var = #ahead %name%.var
function %name%:spots/after
execute unless data storage %name%:work page run function %name%:land/end
execute if data storage %name%:work page run scoreboard players operation #ahead %name%.var = #number %name%.var
execute if data storage %name%:work page.spots[0].y run data modify storage %name%:state ready append from storage %name%:work page.spots[0]
execute if data storage %name%:work page unless data storage %name%:work page.spots[0].y run function %name%:land/choose

#> land/end
scoreboard players set #exhausted %name%.var 1
scoreboard players set #preparing %name%.var 0
function %name%:land/pass

#> land/choose
data modify storage %name%:state probe set from storage %name%:work page.spots[0]
data modify storage %name%:state probe merge value {dimension:"%dimension%",at:[0.0d,250.0d,0.0d]}
execute store result storage %name%:state probe.x int 16 run data get storage %name%:state probe.x
execute store result storage %name%:state probe.z int 16 run data get storage %name%:state probe.z
execute store result storage %name%:state probe.at[0] double 1 run data get storage %name%:state probe.x
execute store result storage %name%:state probe.at[2] double 1 run data get storage %name%:state probe.z
scoreboard players set #stage %name%.var 1
execute %as_new_marker% run function %name%:marker/probe

#> marker/probe
data modify entity @s Pos set from storage %name%:state probe.at
execute at @s positioned ~8.5 ~ ~8.5 run function %name%:land/visit
kill @s

#> land/visit
# High over the middle of the place's chunk.
execute if score #was %name%.var matches 0 run function %name%:land/ask
execute if score #was %name%.var matches 1 run function %name%:land/force
execute if score #was %name%.var matches 2 run function %name%:land/poll
execute if score #was %name%.var matches 3.. run function %name%:land/try

#> land/ask
# The search loads no chunk and starts right here. The tag has the cave biomes too, so that it soon ends.
execute store success score #found %name%.var store result score #far %name%.var run locate biome #%name%:asked
execute unless score #far %name%.var matches 0 run scoreboard players set #found %name%.var 0
execute unless score #found %name%.var matches %wanted_answer% run function %name%:land/finish

#> land/pace
# All areas of all packs together make land for one place in five seconds.
scoreboard players operation #since %name%.var = #now %name%.var
scoreboard players operation #since %name%.var -= #generated rtp.shared
scoreboard players set #pause %name%.var 4
execute unless score #since %name%.var matches 0..99 unless score #now %name%.var = #loaded rtp.shared %as_new_marker% run function %name%:marker/probe

#> land/force
# The 24 chunks around it are made in the background. Testing one too early would make the game wait for it.
scoreboard players operation #generated rtp.shared = #now %name%.var
scoreboard players operation #loaded rtp.shared = #now %name%.var
execute store success storage %name%:state probe.held int 1 run forceload add ~ ~
scoreboard players set #stage %name%.var 2
scoreboard players set #pause %name%.var 60
scoreboard players set #polls %name%.var 0

#> land/poll
scoreboard players set #pause %name%.var 20
scoreboard players add #polls %name%.var 1
execute if loaded ~ ~ ~ run function %name%:land/survey
execute if score #stage %name%.var matches 2 if score #polls %name%.var matches 30.. run function %name%:land/fail

#> land/survey
scoreboard players set #pause %name%.var 0
scoreboard players set #stage %name%.var 3
function %name%:test/wild
execute unless score #doubts %name%.var matches 0 run function %name%:land/fail

#> land/try
scoreboard players set #out %name%.var 0
function %name%:land/walks
scoreboard players add #stage %name%.var 1
execute if score #out %name%.var matches 1 run function %name%:land/keep
execute if score #stage %name%.var matches %stages%.. run function %name%:land/fail

#> land/column
# On the surface of one column, facing one of the four ways.
function %name%:test/spot
execute if block ~ ~-1 ~ #%name%:natural %biome_test% run scoreboard players remove #doubts %name%.var 1
execute if score #doubts %name%.var matches 0 run function %name%:test/new
execute if score #doubts %name%.var matches 0 summon minecraft:marker run function %name%:marker/note
scoreboard players set #far %name%.var 0
scoreboard players set #steps %name%.var %steps%
execute if score #doubts %name%.var matches 0 if score #y %name%.var matches %heights% run function %name%:walk/ahead/stand

#> marker/note
data modify storage %name%:work found set value {}
data modify storage %name%:work found.n set from storage %name%:state probe.n
execute store result storage %name%:work found.x int 1 run data get entity @s Pos[0]
execute store result storage %name%:work found.y int 1 store result score #y %name%.var run data get entity @s Pos[1]
execute store result storage %name%:work found.z int 1 run data get entity @s Pos[2]
kill @s

#> land/keep
data modify storage %name%:state ready append from storage %name%:work found
scoreboard players set #failed %name%.var 0
function %name%:land/finish

#> land/fail
function %name%:land/finish
scoreboard players add #failed %name%.var 1
execute if score #failed %name%.var matches 12.. run function %name%:land/give_up

#> land/give_up
scoreboard players set #failed %name%.var 8
function %name%:queue/next
execute as @a if score @s %name%.ticket = #next %name%.var run function %name%:queue/give_up

#> land/finish
execute store result score #held %name%.var run data get storage %name%:state probe.held
execute if score #held %name%.var matches 1 run forceload remove ~ ~
data remove storage %name%:state probe
scoreboard players set #stage %name%.var 0
function %name%:land/pass

#> land/pass
# With no spot ready, all that was looked at has failed, and is used up.
execute unless data storage %name%:state ready[0] store result storage %name%:state used.%batch% int 1 run scoreboard players get #ahead %name%.var

#> walk/out
scoreboard players set #out %name%.var 1
scoreboard players set #steps %name%.var 0
