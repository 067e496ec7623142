-- The relations that the statement just described reads by name: those it locked, less those that only a
-- view or a policy brought in. $1 is the names that Quern's parser found in it.
WITH locked AS (
    SELECT relation FROM pg_locks
    WHERE pid = pg_backend_pid() AND EXISTS (SELECT FROM pg_class WHERE relrowsecurity)
), brought(class, object, relation) AS (
    SELECT w.tableoid, w.oid, ev_class FROM pg_rewrite w JOIN locked ON relation = ev_class
    UNION ALL
    SELECT p.tableoid, p.oid, polrelid FROM pg_policy p JOIN locked ON relation = polrelid
)
SELECT n.nspname::text, c.relname::text
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.oid IN (SELECT relation FROM locked) AND c.relkind IN ('r', 'p', 'v', 'm') AND n.nspname <> 'pg_catalog'
  AND (lower(c.relname) = ANY ($1)
       OR NOT EXISTS (SELECT FROM brought JOIN pg_depend d ON d.classid = class AND d.objid = object
                      WHERE d.refclassid = c.tableoid AND d.refobjid = c.oid AND relation <> c.oid))
ORDER BY 1, 2
