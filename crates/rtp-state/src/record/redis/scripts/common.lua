-- What every script begins with.
local FORMAT = '1'
local DIMENSIONS, RESETS = 'rtp:dimensions', 'rtp:resets'

-- Lua would print a large number with an exponent.
local function whole(number) return string.format('%d', number) end

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000000 + time[2]
end

local function last_reset(dimension)
  local times = redis.call('HMGET', RESETS, dimension, '*')
  return math.max(tonumber(times[1]) or 0, tonumber(times[2]) or 0)
end

local function keys_of(dimension)
  local prefix = 'rtp:' .. dimension .. ':'
  return prefix .. 'head', prefix .. 'regions', prefix .. 'r.'
end

local function times_of(dimension) return 'rtp:' .. dimension .. ':times' end

-- The version and the count, unless this is another record than the caller knows, or an older copy of it.
local function same_record(head, regions, id, known_version)
  local fields = redis.call('HMGET', head, 'id', 'version', 'count')
  if fields[1] ~= id then return end
  local version, count = tonumber(fields[2]), tonumber(fields[3])
  if version < tonumber(known_version) or (count > 0 and redis.call('EXISTS', regions) == 0) then return end
  return version, count
end
