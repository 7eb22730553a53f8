-- Takes over a run whose lease has run out, under a new fencing token.
local run, leases = unpack(KEYS)
local run_id, fence, lease_ms = unpack(ARGV)

local expiry = redis.call('ZSCORE', leases, run_id)
if not expiry then return {'fenced'} end
if redis.call('EXISTS', run) == 0 then
  redis.call('ZREM', leases, run_id)
  return {'fenced'}
end
if tonumber(expiry) >= now_ms() and redis.call('HGET', run, 'fence') ~= fence then return {'fenced'} end

redis.call('HSET', run, 'fence', fence)
lease_until(leases, run_id, lease_ms)
return {'ok', unpack(redis.call('HGETALL', run))}
