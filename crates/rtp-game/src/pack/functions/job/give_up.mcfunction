# The cooldown stands, or a pack that no longer fits its world would be used up in seconds.
tellraw @s {"text":"No safe spot was found. Please try again later.","color":"red"}
