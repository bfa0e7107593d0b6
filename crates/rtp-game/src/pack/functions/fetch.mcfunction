$function %name%:spots/$(page)
$data modify storage %name%:work job.pos set from storage %name%:work page[$(slot)]
data remove storage %name%:work page
