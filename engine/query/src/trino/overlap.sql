SELECT
    count(referring),
    count_if(referring IS NOT NULL AND referred IS NOT NULL),
    min(referring) FILTER (WHERE referred IS NULL),
    count_if(spellings > 1)
FROM (SELECT value AS referring, {from_key} AS key FROM (SELECT DISTINCT {from_value} AS value FROM {from}) WHERE value IS NOT NULL) AS a
FULL JOIN (
    SELECT {to_key} AS referred, count(*) AS spellings FROM (SELECT DISTINCT {to_value} AS value FROM {to}) GROUP BY 1
) AS b ON a.key = b.referred
