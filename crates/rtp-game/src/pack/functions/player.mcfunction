#> player/trigger
# A player waits for as long as their ticket is above the last one served.
scoreboard players set @s %name% 0
execute if score @s %name%.ticket > #served %name%.ticket run %tell_loading%
execute unless score @s %name%.ticket > #served %name%.ticket run function %name%:player/ask

#> player/ask
tag @s add %name%.asked
function %name%:queue/join

#> player/bring
tag @s remove %name%.asked
function %name%:queue/join

#> player/vet
# Sets #refused, and says why. It runs at the request, and again at the player's turn.
scoreboard players set #refused %name%.var 1
execute in %dimension% run scoreboard players set #refused %name%.var 0
execute if entity @s[tag=%name%.asked] if score @s %last% matches 1.. run function %name%:player/cooldown
execute if entity @s[gamemode=spectator] run scoreboard players set #refused %name%.var 3
execute if entity @s[nbt={Health:0.0f}] run scoreboard players set #refused %name%.var 4
execute if entity @s[tag=%name%.asked] unless entity @s[%required_tag%] run scoreboard players set #refused %name%.var 5
execute if score #refused %name%.var matches 1.. run function %name%:player/refuse

#> player/cooldown
execute in minecraft:overworld store result score #since %name%.var run time query gametime
scoreboard players operation #since %name%.var -= @s %last%
execute if score #since %name%.var matches 0.. unless score #since %name%.var matches %cooldown%.. run scoreboard players set #refused %name%.var 2

#> player/refuse
scoreboard players set #seconds %name%.var %cooldown%
scoreboard players operation #seconds %name%.var -= #since %name%.var
scoreboard players add #seconds %name%.var 19
scoreboard players set #ticks %name%.var 20
scoreboard players operation #seconds %name%.var /= #ticks %name%.var
execute if score #refused %name%.var matches 1 run %tell_no_dimension%
execute if score #refused %name%.var matches 2 run %tell_too_soon%
execute if score #refused %name%.var matches 3 run %tell_spectator%
execute if score #refused %name%.var matches 4 run %tell_dead%
execute if score #refused %name%.var matches 5 run %tell_not_allowed%
function %name%:player/forget

#> player/start_cooldown
execute if entity @s[tag=%name%.asked] in minecraft:overworld store result score @s %last% run time query gametime

#> player/forget
tag @s remove %name%.asked
%if_first_join%tag @s[tag=%name%.new] add %name%.seen
%if_first_join%tag @s remove %name%.new

#> queue/join
function %name%:player/vet
execute if score #refused %name%.var matches 0 store result score @s %name%.ticket run scoreboard players add #tickets %name%.ticket 1
execute if score #refused %name%.var matches 0 run scoreboard players set #busy %name%.var 1

#> queue/next
# Sets #next to the lowest waiting ticket of those online. Serving it drops the tickets below it.
scoreboard players set #next %name%.var 2147483647
execute as @a if score @s %name%.ticket > #served %name%.ticket run scoreboard players operation #next %name%.var < @s %name%.ticket

#> queue/leave
scoreboard players operation #served %name%.ticket = @s %name%.ticket
scoreboard players set #tries %name%.var 0
function %name%:player/forget

#> queue/close
scoreboard players operation #served %name%.ticket = #tickets %name%.ticket
scoreboard players set #tries %name%.var 0
scoreboard players set #busy %name%.var 0

#> queue/empty
%tell_empty%
function %name%:queue/leave

#> queue/give_up
# The cooldown starts, or a pack that no longer fits its world would be used up in seconds.
%tell_no_safe_spot%
function %name%:player/start_cooldown
function %name%:queue/leave
