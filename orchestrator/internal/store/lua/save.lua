-- Renews the lease, and saves a batch of events if there is one.
local run, leases = unpack(KEYS)
local run_id, fence, lease_ms, field, events = unpack(ARGV)

if not owns(run, leases, run_id, fence) then return {'fenced'} end
lease_until(leases, run_id, lease_ms)
if field then redis.call('HSET', run, field, events) end
return {'ok'}
