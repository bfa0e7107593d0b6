#> warmup/add
scoreboard objectives add %name%.warm dummy
scoreboard objectives add %name%.checks dummy
scoreboard objectives add %name%.hurt minecraft.custom:minecraft.damage_taken
scoreboard objectives add %name%.from_x dummy
scoreboard objectives add %name%.from_y dummy
scoreboard objectives add %name%.from_z dummy

#> warmup/start
# The score warm is the tick of the player's next check. One who is not online then has given up.
function %name%:warmup/locate
scoreboard players operation @s %name%.from_x = #x %name%.var
scoreboard players operation @s %name%.from_y = #y %name%.var
scoreboard players operation @s %name%.from_z = #z %name%.var
scoreboard players set @s %name%.hurt 0
scoreboard players set @s %name%.checks %warmup_checks%
scoreboard players operation @s %name%.warm = #now %name%.var
scoreboard players add @s %name%.warm %warmup_step%
scoreboard players set #seconds %name%.var %warmup_seconds%
%tell_warmup%

#> warmup/locate
# In tenths of a block.
data modify storage %name%:work pos set from entity @s Pos
execute store result score #x %name%.var run data get storage %name%:work pos[0] 10
execute store result score #y %name%.var run data get storage %name%:work pos[1] 10
execute store result score #z %name%.var run data get storage %name%:work pos[2] 10

#> warmup/check
# A jump on the spot is no move.
function %name%:warmup/locate
scoreboard players operation #x %name%.var -= @s %name%.from_x
scoreboard players operation #y %name%.var -= @s %name%.from_y
scoreboard players operation #z %name%.var -= @s %name%.from_z
scoreboard players set #still %name%.var 0
execute if score #x %name%.var matches -5..5 if score #y %name%.var matches -15..15 if score #z %name%.var matches -5..5 if score @s %name%.hurt matches 0 run scoreboard players set #still %name%.var 1
scoreboard players remove @s %name%.checks 1
scoreboard players add @s %name%.warm %warmup_step%
execute if score #still %name%.var matches 0 run function %name%:warmup/cancel
execute if score #still %name%.var matches 1 if score @s %name%.checks matches 0 run function %name%:warmup/end

#> warmup/cancel
scoreboard players reset @s %name%.warm
%tell_cancelled%

#> warmup/end
scoreboard players reset @s %name%.warm
function %name%:player/warmed
