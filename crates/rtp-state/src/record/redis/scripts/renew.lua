-- Sets the time of some chunks, unless one of them has none or a later one than a limit. Returns those that do.
local times, limit, time = KEYS[1], tonumber(ARGV[1]), ARGV[2]
local young = {}
for arg = 3, #ARGV do
  local last = redis.call('ZSCORE', times, ARGV[arg])
  if not last or tonumber(last) > limit then young[#young + 1] = ARGV[arg] end
end
for arg = 3, #young == 0 and #ARGV or 0 do redis.call('ZADD', times, time, ARGV[arg]) end
return young
