-- The name of the type `a.atttypid`, with every domain replaced by its base.
WITH RECURSIVE chain(type, modifier, brackets, depth) AS (
    SELECT a.atttypid, a.atttypmod, '', 0
  UNION ALL
    SELECT CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.typelem END,
           CASE t.typtype WHEN 'd' THEN t.typtypmod ELSE modifier END,
           CASE t.typtype WHEN 'd' THEN brackets ELSE brackets || '[]' END,
           depth + 1
    FROM chain JOIN pg_type t ON t.oid = type
    WHERE t.typtype = 'd' OR (t.typcategory = 'A' AND t.typelem <> 0)
)
SELECT (SELECT CASE typtype WHEN 'c' THEN 'record ' ELSE '' END FROM pg_type WHERE oid = type)
       || format_type(type, modifier) || brackets
FROM chain ORDER BY depth DESC LIMIT 1
