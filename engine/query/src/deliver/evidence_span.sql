SELECT
    quern_part_0, quern_part_1, quern_part_2,
    [min_by(quern_part_3, quern_row), max_by(quern_part_3, quern_row)],
    count(*),
    count(*) = max(quern_row) - min(quern_row) + 1
FROM ({rows})
WHERE quern_part_0 IS NOT NULL
GROUP BY ALL
