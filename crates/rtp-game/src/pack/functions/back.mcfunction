#> load
function %name%:trigger/add
scoreboard objectives add %name%.in dummy
scoreboard objectives add %name%.x dummy
scoreboard objectives add %name%.y dummy
scoreboard objectives add %name%.z dummy
%if_warmup%function %name%:warmup/add

#> tick
execute if score #usable %name%.var matches 1 as @a unless score @s %name% matches 0 run function %name%:player/attend

#> note
# As and at a player who is about to leave. Feet on a slab count as in the block above it.
data modify storage %name%:work pos set from entity @s Pos
execute store result score @s %name%.x run data get storage %name%:work pos[0]
execute store result score @s %name%.y run data get storage %name%:work pos[1] 2
execute store result score @s %name%.z run data get storage %name%:work pos[2]
scoreboard players add @s %name%.y 1
scoreboard players set #two %name%.var 2
scoreboard players operation @s %name%.y /= #two %name%.var
scoreboard players reset @s %name%.in
function %name%:dimension/note
scoreboard players enable @s %name%

#> player/attend
# For a player who has asked or has no score yet. The score stays as it is during a warm-up.
%if_warmup%execute in minecraft:overworld store result score #now %name%.var run time query gametime
execute if score @s %name% = @s %name% unless entity @s[tag=%name%.asked] run function %name%:player/ask
%if_warmup%execute if score @s %name%.warm = #now %name%.var run function %name%:warmup/check
%if_warmup%execute unless score @s %name%.warm > #now %name%.var run function %name%:player/done
%unless_warmup%function %name%:player/done

#> player/done
tag @s remove %name%.asked
scoreboard players set @s %name% 0
scoreboard players enable @s %name%

#> player/ask
tag @s add %name%.asked
execute unless score @s %name%.in matches 0.. run %tell_no_way_back%
%if_warmup%execute if score @s %name%.in matches 0.. run function %name%:warmup/start
%unless_warmup%execute if score @s %name%.in matches 0.. run function %name%:player/warmed

#> player/warmed
execute if entity @s[gamemode=spectator] run %tell_spectator%
execute if entity @s[nbt={Health:0.0f}] run %tell_dead%
execute unless entity @s[gamemode=spectator] unless entity @s[nbt={Health:0.0f}] run function %name%:player/go

#> player/go
data modify storage %name%:work at set value [0.0d,0.0d,0.0d]
execute store result storage %name%:work at[0] double 1 run scoreboard players get @s %name%.x
execute store result storage %name%:work at[1] double 1 run scoreboard players get @s %name%.y
execute store result storage %name%:work at[2] double 1 run scoreboard players get @s %name%.z
tag @s add %name%.sent
function %name%:dimension/enter
tag @s remove %name%.sent
execute if score @s %name%.in matches 0.. run %tell_back_unsafe%

#> marker/visit
data modify entity @s Pos set from storage %name%:work at
execute at @s positioned ~0.5 ~ ~0.5 run function %name%:visit
kill @s

#> visit
# Forcing a chunk loads it at once, so this needs no wait. Only its own column is sure to be there.
execute store success score #held %name%.var run forceload add ~ ~
function %name%:test/place
execute if score #doubts %name%.var matches 0 as @a[tag=%name%.sent] run function %name%:player/land
execute if score #held %name%.var matches 1 run forceload remove ~ ~

#> player/land
function %name%:player/move
execute if entity @s[distance=..2] run scoreboard players reset @s %name%.in
execute if entity @s[distance=..2] run %tell_returned%
