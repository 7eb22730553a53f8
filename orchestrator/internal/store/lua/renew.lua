-- Renews leases of one shard, and returns the places in the list, from 0, of those that are lost.
-- The shard's key and the lease's length come first. Each lease then has its run's key, its ID and its fencing token.
local leases, lease_ms = KEYS[1], ARGV[1]

local lost = {}
for i = 1, #KEYS - 1 do
  local run, run_id, fence = KEYS[i + 1], ARGV[2 * i], ARGV[2 * i + 1]
  if owns(run, leases, run_id, fence) then
    lease_until(leases, run_id, lease_ms)
  else
    table.insert(lost, i - 1)
  end
end
return lost
