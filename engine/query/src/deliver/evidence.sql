SELECT file, sheet, upload, min_by(cells, (length(cells), cells), {most}), count(*)
FROM (
    SELECT DISTINCT quern_part_0 AS file, quern_part_1 AS sheet, quern_part_2 AS upload, quern_part_3 AS cells
    FROM ({rows})
)
WHERE file IS NOT NULL
GROUP BY ALL
