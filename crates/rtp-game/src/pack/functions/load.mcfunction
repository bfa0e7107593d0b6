# Nothing is reset here, so a reload or a restart hands out no spot again.
scoreboard objectives add %name% trigger
scoreboard objectives add %name%.ticket dummy
scoreboard objectives add %name%.last dummy
scoreboard objectives add %name%.var dummy
