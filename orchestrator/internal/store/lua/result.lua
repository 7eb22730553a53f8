-- Reads a finished run for a repeated request.
local run = KEYS[1]

local fields = redis.call('HMGET', run, 'finished_by', 'record', 'result')
if not fields[1] then
  if redis.call('EXISTS', run) == 1 then return {'running'} end
  return {'gone'}
end
-- A write gives WAIT something to cover, so the result is as durable for this caller as for the first.
redis.call('HSET', run, 'finished_by', fields[1])
return {'ok', fields[2], fields[3]}
