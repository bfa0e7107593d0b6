#> player/attend
# For a living player who has died since the last time, or has no score yet.
%if_on_respawn%execute if score @s %name%.died matches 1.. unless score @s %name%.alive matches 100.. run function %name%:player/respawn
scoreboard players set @s %name%.died 0
%if_first_join%execute unless entity @s[tag=%name%.seen] run function %name%:first_join/greet
%if_first_join%execute unless entity @s[tag=%name%.seen] run scoreboard players reset @s %name%.died
