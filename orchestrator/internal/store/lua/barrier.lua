-- Gives WAIT a write that comes after all that the shard holds.
redis.call('SET', KEYS[1], '', 'PX', 1000)
return {'ok'}
