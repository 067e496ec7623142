version: 1
cases:
  - rewrite: SELECT `first name` FROM `shops` LIMIT 5, 10
    expect: SELECT "first name" FROM "shops" LIMIT 10 OFFSET 5
  - rewrite: SELECT TOP 3 name FROM shops ORDER BY name
    expect: SELECT name FROM shops ORDER BY name LIMIT 3
  - rewrite: SELECT date_format(day, '%e %M %Y') FROM t
    expect: SELECT strftime(TRY_CAST(day AS TIMESTAMP), '%-d %B %Y') FROM t
  - rewrite: SELECT 2 * datediff(?, ?)
    expect: SELECT 2 * (TRY_CAST($1 AS DATE) - TRY_CAST($2 AS DATE))
  - rewrite: SELECT group_concat(DISTINCT name ORDER BY name SEPARATOR '; ') FROM t
    expect: SELECT string_agg(DISTINCT name, '; ' ORDER BY name) FROM t
  - rewrite: SELECT city, count(*) FROM t GROUP BY city WITH ROLLUP
    expect: SELECT city, count(*) FROM t GROUP BY ROLLUP (city)
  - rewrite: SELECT to_char(day, 'YYYY-MM') FROM t
    expect: SELECT strftime(CAST(day AS TIMESTAMP), '%Y-%m') FROM t
  # Text, comments and signs keep their meaning.
  - rewrite: SELECT nvl(- -1, 2), 'nvl(`a`) ''''', 'a\''b', `a"b` -- iif(
    expect: SELECT coalesce((-(-1)), 2), 'nvl(`a`) ''''', 'a\''b', "a""b"
  # DuckDB's own SQL is left alone, as is what has no exact equivalent.
  - rewrite: SELECT 7 / 2, max(x, 3), date(day), strftime(day, '%Y') FROM t WHERE name LIKE 'a%' ORDER BY x
    expect: null
  - { rewrite: "SELECT to_char(price, '999D99') FROM t", expect: null }
  - { rewrite: "SELECT `a` FROM t; DELETE FROM t", expect: null }
  - { rewrite: SELEC 1, expect: null }
  - { rewrite: SELEC 1, from: sqlite, error: not one sqlite query }
  - rewrite: SELECT 7 / 2 FROM t ORDER BY x DESC
    from: postgres
    expect: SELECT (7 // 2) FROM t ORDER BY x DESC NULLS FIRST
  - rewrite: SELECT length("é") FROM dual WHERE x = 1 || y <=> NULL
    from: mysql
    expect: SELECT strlen('é') WHERE x = 1 OR (y IS NOT DISTINCT FROM NULL)
