-- Returns the record's version and count, and up to a page of the regions that changed after a version:
-- each with its name, its version and its bitmap. Returns nothing if this is not the caller's record.
local head, regions, bitmap = keys_of(ARGV[1])
local id, after, page = ARGV[2], ARGV[3], ARGV[4]
local version, count = same_record(head, regions, id, after)
if not version then return false end

local listed, changed = redis.call('ZRANGEBYSCORE', regions, '(' .. after, '+inf', 'WITHSCORES', 'LIMIT', 0, page), {}
for at = 1, #listed, 2 do
  changed[#changed + 1] = {listed[at], tonumber(listed[at + 1]), redis.call('GET', bitmap .. listed[at]) or ''}
end
return {version, count, changed}
