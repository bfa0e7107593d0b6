#> player/request
# A player waits for as long as their ticket is above the last one served.
execute in minecraft:overworld store result score #now %name%.var run time query gametime
scoreboard players set #refused %name%.var 0
execute if score #now %name%.var < @s %name%.retry run scoreboard players set #refused %name%.var 7
execute if score @s %name%.ticket > #served %name%.ticket run scoreboard players set #refused %name%.var 8
%if_warmup%execute if score @s %name%.warm >= #now %name%.var run scoreboard players set #refused %name%.var 8
execute if score #refused %name%.var matches 7 run %tell_no_safe_spot%
execute if score #refused %name%.var matches 8 run %tell_loading%
execute if score #refused %name%.var matches 0 run function %name%:player/ask

#> player/ask
tag @s add %name%.asked
function %name%:player/vet
%unless_warmup%execute if score #refused %name%.var matches 0 run function %name%:queue/join
%if_warmup%execute if score #refused %name%.var matches 0 run function %name%:player/warm

#> player/warm
# Until the last warm-up has ended, the area keeps its next spot loaded.
%if_warmup%function %name%:warmup/start
%if_warmup%scoreboard players operation #warm_until %name%.var = #now %name%.var
%if_warmup%scoreboard players add #warm_until %name%.var %warmup_ticks%
%if_warmup%scoreboard players set #busy %name%.var 1

#> player/warmed
# A spot that is being kept loaded is looked at every 5 ticks, and now at once.
%if_warmup%function %name%:queue/join
%if_warmup%execute if score #due %name%.var matches 5 run scoreboard players set #waited %name%.var 5

#> player/bring
tag @s remove %name%.asked
%if_warmup%scoreboard players reset @s %name%.warm
function %name%:player/vet
execute if score #refused %name%.var matches 0 run function %name%:queue/join

#> player/vet
# Sets #refused, and says why. It runs at the request, and again at the player's turn.
scoreboard players set #refused %name%.var 1
execute in %dimension% run scoreboard players set #refused %name%.var 0
%if_price%execute if entity @s[tag=%name%.asked] run function %name%:price/test
execute if entity @s[tag=%name%.asked] if score @s %last% matches 1.. run function %name%:player/cooldown
execute if entity @s[gamemode=spectator] run scoreboard players set #refused %name%.var 3
execute if entity @s[nbt={Health:0.0f}] run scoreboard players set #refused %name%.var 4
execute if entity @s[tag=%name%.asked] unless entity @s[%required_tag%] run scoreboard players set #refused %name%.var 5
execute if score #refused %name%.var matches 1.. run function %name%:player/refuse

#> player/cooldown
execute in minecraft:overworld store result score #since %name%.var run time query gametime
scoreboard players operation #since %name%.var -= @s %last%
%if_stopwatch%execute if score @s %last%.real matches 0.. run function %name%:clock/since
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
%if_price%execute if score #refused %name%.var matches 6 run %tell_cannot_pay%
function %name%:player/forget

#> player/pay
execute in minecraft:overworld store result score @s %last% run time query gametime
%if_stopwatch%function %name%:clock/note
%if_price%function %name%:price/take

#> player/forget
tag @s remove %name%.asked
%if_first_join%tag @s[tag=%name%.new] add %name%.seen
%if_first_join%tag @s remove %name%.new

#> price/test
%if_price%scoreboard players set #funds %name%.var 0
%if_price%function %name%:price/count
execute unless score #funds %name%.var matches %price%.. run scoreboard players set #refused %name%.var 6

#> price/count
# By itself, since the game drops a whole function that names an item which it lacks.
execute store result score #funds %name%.var run %count_funds%

#> price/take
%take_price%

#> queue/join
scoreboard players add #tickets %name%.ticket 1
scoreboard players operation @s %name%.ticket = #tickets %name%.ticket
scoreboard players set #busy %name%.var 1
%if_generate%scoreboard players set #preparing %name%.var 1
%if_generate%execute if score #exhausted %name%.var matches 0 unless data storage %name%:state ready[0] unless data storage %stock%[0] run %tell_searching%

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
%if_warmup%execute if score #now %name%.var < #warm_until %name%.var run scoreboard players set #busy %name%.var 1

#> queue/empty
%tell_empty%
function %name%:queue/leave

#> queue/give_up
# It costs nothing. But without a pause, one player could use up a pack that no longer fits its world.
%tell_no_safe_spot%
execute in minecraft:overworld store result score @s %name%.retry run time query gametime
scoreboard players add @s %name%.retry 200
function %name%:queue/leave
