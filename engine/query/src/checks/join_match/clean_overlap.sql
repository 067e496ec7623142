-- The same counts as overlap.sql gives, over hashes alone. It is enough when nothing is amiss.
SELECT
    count(*) FILTER (referring_rows > 0),
    count(*) FILTER (referred_rows > 0),
    count(*) FILTER (referred_rows <> 1 OR NOT has_key)
FROM (
    SELECT bool_and({has_key}) AS has_key, count(*) - sum(side) AS referring_rows, sum(side) AS referred_rows
    FROM (
        SELECT {from_keys}, 0 AS side FROM (SELECT {from_values} FROM {from}) WHERE {is_key}
        UNION ALL
        SELECT {to_keys}, 1 AS side FROM (SELECT {to_values} FROM {to}) WHERE {is_key}
    )
    GROUP BY hash({keys})
)
