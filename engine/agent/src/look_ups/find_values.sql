WITH cell AS (
    SELECT unnest([{names}]) AS name, unnest([{values}]) AS value FROM {table}
), counted AS (
    SELECT name, value, count(*) AS row_count, lower(strip_accents(value)) AS folded,
           lower(strip_accents(CAST($1 AS VARCHAR))) AS wanted
    FROM cell WHERE value IS NOT NULL GROUP BY name, value
), scored AS (
    SELECT *, instr(folded, wanted) AS found_at,
           CASE WHEN length(folded) <= 80 THEN jaro_winkler_similarity(folded, wanted) ELSE 0 END AS likeness
    FROM counted
)
SELECT name, value, row_count, found_at, CAST(sum(row_count) FILTER (found_at > 0) OVER (PARTITION BY name) AS BIGINT)
FROM scored
WHERE found_at > 0 OR likeness >= 0.85
QUALIFY row_number() OVER (PARTITION BY name ORDER BY likeness DESC, row_count DESC, value) <= {most}
ORDER BY likeness DESC, row_count DESC, name, value
