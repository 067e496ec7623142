-- A table that this transaction has read, and that was truncated or rewritten after its snapshot was taken.
-- Such a table reads as empty. The catalog's rows are the snapshot's, while the function sees the present.
SELECT FROM pg_locks l JOIN pg_class c ON c.oid = l.relation
WHERE l.pid = pg_backend_pid() AND c.relkind IN ('r', 'm') AND c.relnamespace <> 'pg_catalog'::regnamespace
  AND c.relfilenode <> pg_relation_filenode(c.oid)
