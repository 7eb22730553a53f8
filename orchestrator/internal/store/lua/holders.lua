-- Moves the index of holders on from the change that it had seen, unless another reader has done so.
local holders = KEYS[1]
local from, to, afresh, ttl_ms = ARGV[1], ARGV[2], ARGV[3], ARGV[4]

if (redis.call('HGET', holders, 'seen') or '') ~= from then return {'ok'} end
if afresh == '1' then redis.call('DEL', holders) end
for i = 5, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', holders, ARGV[i]) else redis.call('HSET', holders, ARGV[i], ARGV[i + 1]) end
end
redis.call('HSET', holders, 'seen', to)
redis.call('PEXPIRE', holders, ttl_ms)
return {'ok'}
