SELECT a.attname::text,
       ({type_name})
       || coalesce((SELECT ' COLLATE ' || collname::text COLLATE "default"
                           || CASE WHEN collisdeterministic THEN '' ELSE ' LOOSELY' END
                    FROM pg_collation WHERE oid = a.attcollation AND collname <> 'default'), '')
       || CASE WHEN a.attcollation <> 0 AND getdatabaseencoding() <> 'UTF8'
               THEN ' ENCODING ' || getdatabaseencoding()::text COLLATE "default" ELSE '' END,
       -- NOT NULL promises nothing on a foreign table, before it is validated, or where heirs are exempt.
       NOT a.attnotnull
       OR (SELECT relkind = 'f' FROM pg_class WHERE oid = a.attrelid)
       OR EXISTS (SELECT FROM pg_constraint
                  WHERE conrelid = a.attrelid AND contype = 'n' AND a.attnum = ANY (conkey)
                    AND (connoinherit OR NOT convalidated)),
       col_description(a.attrelid, a.attnum),
       -- The labels of an enum, through any domains and arrays around it.
       (WITH RECURSIVE chain(type) AS (
            SELECT a.atttypid
          UNION
            SELECT CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END FROM chain JOIN pg_type ON oid = type
        )
        SELECT array_agg(enumlabel::text ORDER BY enumsortorder) FROM chain JOIN pg_enum ON enumtypid = type)
FROM pg_attribute a
WHERE a.attrelid = to_regclass($1) AND a.attnum > 0 AND NOT a.attisdropped
  AND has_column_privilege(a.attrelid, a.attnum, 'SELECT')
ORDER BY a.attnum
