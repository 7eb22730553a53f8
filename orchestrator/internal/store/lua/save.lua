-- Saves a batch of events, and renews the lease.
local run, leases = unpack(KEYS)
local run_id, fence, lease_ms, field, events = unpack(ARGV)

if not owns(run, leases, run_id, fence) then return {'fenced'} end
lease_until(leases, run_id, lease_ms)
redis.call('HSET', run, field, events)
return {'ok'}
