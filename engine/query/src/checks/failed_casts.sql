SELECT count(*), count(*) FILTER (is_lost), min(given, 20) FILTER (is_lost)
FROM (
    SELECT CAST({input} AS VARCHAR) AS given, ({output}) IS NULL AS is_lost FROM {table} WHERE {conditions}
)
WHERE trim(given) <> ''
