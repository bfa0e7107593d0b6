#> clock/add
# A stopwatch goes on while an empty server is paused. It is restarted long before its ticks overflow.
scoreboard objectives add %last%.real dummy
stopwatch create rtp:clock
execute store result score #real %name%.var run stopwatch query rtp:clock
execute if score #real %name%.var matches 80000000.. run stopwatch restart rtp:clock

#> clock/since
# Raises #since to the real time that has passed, in ticks.
execute store result score #real %name%.var run stopwatch query rtp:clock 20
scoreboard players operation #real %name%.var -= @s %last%.real
scoreboard players operation #since %name%.var > #real %name%.var

#> clock/note
execute store result score @s %last%.real run stopwatch query rtp:clock 20
