#> player/move
# As the player who is tagged as sent, at the goal. A teleport keeps the distance fallen so far, and slow falling clears it.
ride @s dismount
execute on passengers run ride @s dismount
effect give @s minecraft:slow_falling %slow_falling% 0 true
effect give @s minecraft:resistance %protection% 4 true
execute summon minecraft:marker run function %name%:marker/pull

#> marker/pull
# To an entity, because relative coordinates keep a fall's speed. EssentialsX takes over tp in a macro line.
tp @a[tag=%name%.sent] @s
kill @s
