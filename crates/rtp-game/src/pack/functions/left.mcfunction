# For admins: returns the number of unused spots.
execute store result score #used %name%.var run data get storage %name%:state used.%batch%
scoreboard players set #left %name%.var %count%
return run scoreboard players operation #left %name%.var -= #used %name%.var
