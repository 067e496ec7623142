-- Each table that inherits, beside each table that it inherits from at any depth. Partitions are never listed.
WITH RECURSIVE descent(heir, ancestor) AS (
    SELECT inhrelid, inhparent FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE NOT relispartition
  UNION
    SELECT heir, inhparent FROM descent JOIN pg_inherits ON inhrelid = ancestor
)
SELECT hn.nspname::text, h.relname::text, an.nspname::text, a.relname::text
FROM descent
JOIN pg_class h ON h.oid = heir
JOIN pg_namespace hn ON hn.oid = h.relnamespace
JOIN pg_class a ON a.oid = ancestor
JOIN pg_namespace an ON an.oid = a.relnamespace
