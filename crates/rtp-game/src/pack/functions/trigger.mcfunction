#> trigger/add
# Only a trigger can be enabled. An older objective of that name and another type is left alone.
scoreboard objectives add %name% trigger
scoreboard objectives add %name%.var dummy
scoreboard players reset #probe %name%
execute store success score #usable %name%.var run scoreboard players enable #probe %name%
scoreboard players reset #probe %name%
execute if score #usable %name%.var matches 0 run say /trigger %name% is off, because the objective %name% is not a trigger. Remove it and reload, or give the pack another trigger.
