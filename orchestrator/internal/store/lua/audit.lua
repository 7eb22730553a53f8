local once, outbox = unpack(KEYS)

if redis.call('PEXPIRE', once, 600000) == 0 then
  redis.call('XADD', outbox, '*', 'record', ARGV[1])
  redis.call('SET', once, '', 'PX', 600000)
end
return {'ok'}
