-- Unique keys come from indexes, because many have no constraint.
SELECT CASE WHEN i.indisprimary THEN 'primary' ELSE 'unique' END,
       ARRAY(SELECT a.attname::text
             FROM unnest(i.indkey::int2[]) WITH ORDINALITY k(number, place)
             JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = k.number
             WHERE k.place <= i.indnkeyatts ORDER BY k.place),
       '', '', '{}'::text[], true
FROM pg_index i
WHERE i.indrelid = to_regclass($1) AND i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
  -- A table is read with those that inherit from it, which its index does not cover.
  AND NOT EXISTS (SELECT FROM pg_inherits h JOIN pg_class heir ON heir.oid = h.inhrelid
                  WHERE h.inhparent = i.indrelid AND NOT heir.relispartition)
UNION ALL
SELECT 'foreign',
       ARRAY(SELECT a.attname::text
             FROM unnest(f.conkey) WITH ORDINALITY k(number, place)
             JOIN pg_attribute a ON a.attrelid = f.conrelid AND a.attnum = k.number ORDER BY k.place),
       n.nspname::text, target.relname::text,
       ARRAY(SELECT a.attname::text
             FROM unnest(f.confkey) WITH ORDINALITY k(number, place)
             JOIN pg_attribute a ON a.attrelid = f.confrelid AND a.attnum = k.number ORDER BY k.place),
       -- Whether each row that is read has a partner that can be read. A key that is NOT ENFORCED is never valid.
       f.convalidated
       AND NOT row_security_active(f.confrelid)
       -- Under such a collation a partner may be spelt otherwise.
       AND NOT EXISTS (SELECT FROM pg_attribute a JOIN pg_collation c ON c.oid = a.attcollation
                       WHERE a.attrelid = f.confrelid AND a.attnum = ANY (f.confkey) AND NOT c.collisdeterministic)
       AND NOT EXISTS (SELECT FROM pg_inherits h JOIN pg_class heir ON heir.oid = h.inhrelid
                       WHERE h.inhparent = f.conrelid AND NOT heir.relispartition)
       AND NOT EXISTS (WITH RECURSIVE part(oid) AS (
                           SELECT f.oid
                           UNION ALL
                           SELECT c.oid FROM pg_constraint c JOIN part ON c.conparentid = part.oid)
                       SELECT FROM part JOIN pg_trigger t ON t.tgconstraint = part.oid
                       WHERE t.tgenabled NOT IN ('O', 'A'))
FROM pg_constraint f
JOIN pg_class target ON target.oid = f.confrelid
JOIN pg_namespace n ON n.oid = target.relnamespace
WHERE f.conrelid = to_regclass($1) AND f.contype = 'f' AND NOT target.relispartition
