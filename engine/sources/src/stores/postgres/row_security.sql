-- The tables whose row security applies in reading the relations $1, or in calling the functions that the
-- text $2 names. `root` is the relation's place in $1, and 0 for a function.
--
-- A view reads as its owner, and a function as whoever calls it, unless they are declared otherwise. What a
-- function reads is known only by the words of its body, and a materialised view was read in the past, so
-- neither is certain.
WITH RECURSIVE
me AS (SELECT oid FROM pg_roles WHERE rolname = current_user),
reached(root, class, object, reader, caller, is_certain) AS (
    SELECT start.root, start.class, start.object, me.oid, me.oid, start.root > 0
    FROM me, (
        SELECT place::int, 'pg_class'::regclass::oid, to_regclass(name)::oid
        FROM unnest($1) WITH ORDINALITY AS t(name, place)
        UNION ALL
        SELECT 0, 'pg_proc'::regclass::oid, oid FROM pg_proc
        WHERE proname = ANY (regexp_split_to_array($2 || ' ' || lower($2), '\W+')::name[])
    ) AS start(root, class, object)
  UNION
    SELECT r.root, next.class, next.object, next.reader, next.caller, r.is_certain AND next.is_certain
    FROM reached r, LATERAL (
        SELECT d.refclassid, d.refobjid,
               CASE WHEN EXISTS (SELECT FROM pg_options_to_table(v.reloptions)
                                 WHERE option_name = 'security_invoker' AND option_value ~* '^(t|y|on|1)')
                    THEN r.caller ELSE v.relowner END,
               CASE v.relkind WHEN 'm' THEN v.relowner ELSE r.caller END,
               v.relkind = 'v' AND d.refclassid = r.class
        FROM pg_class v
        JOIN pg_rewrite w ON w.ev_class = v.oid AND w.ev_type = '1'
        JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = w.oid AND d.refobjid <> v.oid
        WHERE r.class = 'pg_class'::regclass AND v.oid = r.object
        UNION ALL
        SELECT named.class, named.object, runner, runner, false
        FROM pg_proc p
        JOIN pg_language l ON l.oid = p.prolang AND l.lanname NOT IN ('c', 'internal'),
        LATERAL (SELECT CASE WHEN p.prosecdef THEN p.proowner ELSE r.caller END,
                        regexp_split_to_array(p.prosrc || ' ' || lower(p.prosrc), '\W+')::name[]) AS body(runner, words),
        LATERAL (SELECT tableoid, oid FROM pg_class WHERE relname = ANY (words)
                 UNION ALL
                 SELECT tableoid, oid FROM pg_proc WHERE proname = ANY (words)
                 UNION ALL
                 SELECT refclassid, refobjid FROM pg_depend WHERE classid = p.tableoid AND objid = p.oid
        ) AS named(class, object)
        WHERE r.class = 'pg_proc'::regclass AND p.oid = r.object AND p.pronamespace <> 'pg_catalog'::regnamespace
    ) AS next(class, object, reader, caller, is_certain)
)
SELECT r.root, reader.rolname::text, format('%I.%I', n.nspname, t.relname),
       r.root > 0 AND t.oid = to_regclass(($1)[r.root]) AS is_root,
       r.is_certain,
       EXISTS (SELECT FROM pg_policy p, unnest(p.polroles) AS role
               WHERE p.polrelid = t.oid AND p.polpermissive AND p.polcmd IN ('r', '*') AND p.polqual IS NOT NULL
                 AND CASE role WHEN 0 THEN true ELSE pg_has_role(r.reader, role, 'USAGE') END) AS has_policy,
       reader.rolname = current_user AS is_own
FROM reached r
JOIN pg_class t ON r.class = 'pg_class'::regclass AND t.oid = r.object
JOIN pg_namespace n ON n.oid = t.relnamespace
JOIN pg_roles reader ON reader.oid = r.reader
WHERE t.relrowsecurity AND NOT reader.rolsuper AND NOT reader.rolbypassrls
  AND (t.relforcerowsecurity OR NOT pg_has_role(r.reader, t.relowner, 'USAGE'))
ORDER BY 1, 2, 3
