WITH referring AS (
    SELECT {from_keys}, 0 AS side FROM (SELECT DISTINCT {from_values} FROM {from}) WHERE {is_key}
), referred AS (
    SELECT {to_keys}, 1 AS side FROM (SELECT {to_values} FROM {to}) WHERE {is_key}
), by_key AS (
    SELECT
        {has_key} AS has_key,
        count(*) FILTER (WHERE side = 0) AS referring_keys,
        count(*) FILTER (WHERE side = 1) AS referred_rows,
        min(stored) FILTER (WHERE side = 0) AS referring_key,
        min(stored) FILTER (WHERE side = 1) AS first_referred,
        max(stored) FILTER (WHERE side = 1) AS last_referred
    FROM (SELECT * FROM referring UNION ALL SELECT * FROM referred)
    GROUP BY {keys}
)
SELECT
    sum(referring_keys),
    sum(referring_keys) FILTER (WHERE has_key AND referred_rows > 0),
    min(referring_key, 3) FILTER (WHERE NOT has_key OR referred_rows = 0),
    count(*) FILTER (WHERE referred_rows > 0),
    count(*) FILTER (WHERE has_key AND referred_rows > 1),
    count(*) FILTER (WHERE has_key AND first_referred <> last_referred),
    min(ARRAY[first_referred, last_referred]) FILTER (WHERE has_key AND first_referred <> last_referred)
FROM by_key
