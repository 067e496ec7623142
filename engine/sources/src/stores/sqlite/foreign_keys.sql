SELECT
    part.id,
    part."from",
    target.name,
    (
        SELECT referred.name
        FROM pragma_table_info(target.name) AS referred
        WHERE CASE
            WHEN part."to" IS NULL THEN referred.pk = part.seq + 1
            ELSE referred.name = part."to" COLLATE NOCASE
        END
    )
FROM pragma_foreign_key_list(?1) AS part
JOIN sqlite_master AS target ON target.type = 'table' AND target.name = part."table" COLLATE NOCASE
ORDER BY part.id, part.seq
