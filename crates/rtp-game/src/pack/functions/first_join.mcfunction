#> first_join/greet
# A new player stays unseen until their request has ended, so one who leaves before is sent on return.
execute unless entity @s[tag=%name%.new] run function %name%:first_join/test
execute unless entity @s[tag=%name%.new] run tag @s add %name%.seen
execute if entity @s[tag=%name%.new] run function %name%:send

#> first_join/test
# The statistics reach back before the pack was installed; scores and tags do not.
execute unless predicate %name%:has_played unless predicate %name%:has_left run tag @s add %name%.new
