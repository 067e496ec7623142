-- A function that `x.name` could call, and that may act or reveal something. Stable functions with
-- one-word names, such as `money`, are conversions, and are also common names for columns.
SELECT proname::text
FROM pg_proc
WHERE lower(proname) = ANY($1)
  AND pronargs >= 1 AND pronargs - pronargdefaults <= 1
  AND (provolatile = 'v' OR (provolatile = 's' AND strpos(proname, '_') > 0))
LIMIT 1
