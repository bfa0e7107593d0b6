-- Deletes the record of one dimension, or of all for `*`, and notes when. That note tells a reset from a loss.
-- Returns how many chunks there were, or nothing if a later release wrote one of the records.
local which = ARGV[1]
local dimensions = which == '*' and redis.call('SMEMBERS', DIMENSIONS) or {which}
for _, dimension in ipairs(dimensions) do
  if (redis.call('HGET', (keys_of(dimension)), 'format') or FORMAT) ~= FORMAT then return false end
end

local count = 0
redis.call('HSET', RESETS, which, whole(math.max(now(), last_reset(which)) + 1))
for _, dimension in ipairs(dimensions) do
  local head, regions, bitmap = keys_of(dimension)
  count = count + (tonumber(redis.call('HGET', head, 'count')) or 0)
  for _, region in ipairs(redis.call('ZRANGE', regions, 0, -1)) do redis.call('DEL', bitmap .. region) end
  redis.call('DEL', head, regions, times_of(dimension))
  redis.call('SREM', DIMENSIONS, dimension)
end
return count
