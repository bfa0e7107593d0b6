-- Finds a record, or starts one. Returns an outcome, the record's id, and a time that is not before the
-- last reset.
local dimension, seed, known_id, known_at = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local create, adopt = ARGV[5] == '1', ARGV[6] == '1'
local head, regions, bitmap = keys_of(dimension)
local reset = last_reset(dimension)
local time = math.max(now(), reset)
local fields = redis.call('HMGET', head, 'id', 'format', 'seed')
local id = fields[1]
local function answer(outcome) return {outcome, id or '', time} end

if id and fields[2] ~= FORMAT then return answer('newer') end
local outcome = 'same'
if id ~= known_id then outcome = (known_id ~= '' and reset > known_at) and 'reset' or 'other' end
local remains = not id and redis.call('EXISTS', regions) == 1
if not adopt then
  if remains or (outcome == 'other' and known_id ~= '') then return answer('lost') end
  if seed ~= '' and fields[3] and fields[3] ~= seed then return answer('other world') end
end

if not id then
  if not create then return answer('absent') end
  id, outcome = whole(time), outcome == 'reset' and 'reset' or 'new'
  redis.call('HSET', head, 'format', FORMAT, 'id', id, 'version', 0, 'count', 0)
  redis.call('SADD', DIMENSIONS, dimension)
end
if adopt then
  -- Makes the head and the list agree with the bitmaps that are left.
  local listed, version, count = redis.call('ZRANGE', regions, 0, -1, 'WITHSCORES'), 0, 0
  for at = 1, #listed, 2 do
    local chunks = redis.call('BITCOUNT', bitmap .. listed[at])
    if chunks == 0 then redis.call('ZREM', regions, listed[at]) end
    version, count = tonumber(listed[at + 1]), count + chunks
  end
  version = math.max(version, tonumber(redis.call('HGET', head, 'version')))
  redis.call('HSET', head, 'version', whole(version), 'count', whole(count))
end
if seed ~= '' and fields[3] ~= seed then redis.call('HSET', head, 'seed', seed) end
return answer(outcome)
