SELECT pair.left_name, pair.right_name, pair.score, pair.rank
FROM (
    SELECT unnest({matcher}(
        (SELECT list(DISTINCT CAST(l.{left_column} AS VARCHAR)) FROM {left_table} AS l),
        (SELECT list(DISTINCT CAST(r.{right_column} AS VARCHAR)) FROM {right_table} AS r),
        CAST({least_score} AS DOUBLE)
    )) AS pair
) AS pairs
