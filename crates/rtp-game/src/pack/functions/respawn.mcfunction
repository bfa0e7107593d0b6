#> player/respawn
# The game forgets a bed that is gone. Its key is SpawnX before 1.21.5.
execute unless data entity @s SpawnX unless data entity @s respawn run function %name%:send
