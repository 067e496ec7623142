SELECT c.relkind IN ('v', 'f'),
       obj_description(c.oid, 'pg_class'),
       greatest(c.reltuples, (
           SELECT sum(greatest(part.reltuples, 0))
           FROM pg_inherits i JOIN pg_class part ON part.oid = i.inhrelid
           WHERE i.inhparent = c.oid
       ))::bigint
FROM pg_class c
WHERE c.oid = to_regclass($1)
