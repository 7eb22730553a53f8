-- Adds one to each counter. Memory is best effort, so counting a run twice is tolerated.
local memory = KEYS[1]
local ttl_ms, halve_at = unpack(ARGV)

for i = 3, #ARGV do redis.call('HINCRBY', memory, ARGV[i], 1) end
-- Halving bounds the counts and lets old lessons fade.
if tonumber(redis.call('HGET', memory, 'runs') or 0) >= tonumber(halve_at) then
  local counts = redis.call('HGETALL', memory)
  for i = 1, #counts, 2 do
    redis.call('HSET', memory, counts[i], string.format('%d', math.floor(counts[i + 1] / 2)))
  end
end
redis.call('PEXPIRE', memory, ttl_ms)
return {'ok'}
