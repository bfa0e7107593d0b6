# Absolute coordinates, because relative ones keep a falling player's speed.
$tp @s $(pos)
function %name%:job/release with storage %name%:work job
