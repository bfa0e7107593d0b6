-- Adds chunks, which come as a region's name and then its slots, of two bytes each. Unless it merges, it adds
-- none if any is there. Returns the versions before and after, which are equal if it added none, or nothing
-- if this is not the caller's record.
local head, regions, bitmap = keys_of(ARGV[1])
local id, known_version, merge = ARGV[2], ARGV[3], ARGV[4] == '1'
local before, count = same_record(head, regions, id, known_version)
if not before then return false end

local function slot(slots, at) return slots:byte(at) * 256 + slots:byte(at + 1) end

local unlisted = {}
for arg = 5, #ARGV, 2 do
  local key, slots = bitmap .. ARGV[arg], ARGV[arg + 1]
  if redis.call('ZSCORE', regions, ARGV[arg]) then
    local bits = redis.call('GET', key)
    if not bits then return false end
    for at = 1, merge and 0 or #slots, 2 do
      local number = slot(slots, at)
      local byte = bits:byte(bit.rshift(number, 3) + 1) or 0
      if bit.band(byte, bit.rshift(128, number % 8)) ~= 0 then return {before, before} end
    end
  else
    unlisted[arg] = true
  end
end

-- Each region gets a version of its own, so that a reader can stop after any of them.
local version = before
for arg = 5, #ARGV, 2 do
  local key, slots = bitmap .. ARGV[arg], ARGV[arg + 1]
  -- At its full length at once, or Redis would keep room for it to grow.
  if unlisted[arg] then redis.call('SET', key, string.rep('\0', 128)) end
  for at = 1, #slots, 2 do count = count + 1 - redis.call('SETBIT', key, whole(slot(slots, at)), '1') end
  version = version + 1
  redis.call('ZADD', regions, whole(version), ARGV[arg])
end
redis.call('HSET', head, 'version', whole(version), 'count', whole(count))
return {before, version}
