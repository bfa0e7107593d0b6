-- Resets the record of one dimension to some chunks, which come as a region's name and its bitmap. Does nothing
-- unless the record still has the id and the version that the caller saw. Returns an outcome.
local dimension, known_id, known_version = ARGV[1], ARGV[2], ARGV[3]
local head, regions, bitmap = keys_of(dimension)
local fields = redis.call('HMGET', head, 'id', 'version', 'format', 'seed')
if (fields[3] or FORMAT) ~= FORMAT then return 'newer' end
if (fields[1] or '') ~= known_id or (fields[2] or '0') ~= known_version then return 'changed' end

local time = whole(math.max(now(), last_reset(dimension)) + 1)
redis.call('HSET', RESETS, dimension, time)
for _, region in ipairs(redis.call('ZRANGE', regions, 0, -1)) do redis.call('DEL', bitmap .. region) end
redis.call('DEL', head, regions, times_of(dimension))

local version, count = 0, 0
for arg = 4, #ARGV, 2 do
  redis.call('SET', bitmap .. ARGV[arg], ARGV[arg + 1])
  version, count = version + 1, count + redis.call('BITCOUNT', bitmap .. ARGV[arg])
  redis.call('ZADD', regions, whole(version), ARGV[arg])
end
redis.call('HSET', head, 'format', FORMAT, 'id', time, 'version', whole(version), 'count', whole(count))
if fields[4] then redis.call('HSET', head, 'seed', fields[4]) end
redis.call('SADD', DIMENSIONS, dimension)
return 'done'
