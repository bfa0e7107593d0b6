scoreboard players reset @s %name%.last
tellraw @s {"text":"There are no teleport spots left. Please tell an admin.","color":"red"}
