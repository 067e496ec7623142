SELECT {outputs}
FROM (
    SELECT *, 0 AS side, {left_keys} FROM left_query AS l({columns})
    UNION ALL
    SELECT *, 1 AS side, {right_keys} FROM right_query AS r({columns})
) AS both_sides
QUALIFY {keeps}
