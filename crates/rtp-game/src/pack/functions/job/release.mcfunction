$execute if data storage %name%:work job{held:1} in $(dimension) positioned $(pos) run forceload remove ~ ~
