-- One form a line. `@e` stands for an expression, `@t` for an item of FROM, and `@q` for a query.
-- expressions
a
s.t."Odd name"
1
-1.5e3
123456789012345678901234567890123456789012
'it''s "quoted" \ {[,:é'
NULL
true
x'0aff'
b'0110'
$1
#2
DEFAULT
current_date
@e + @e * @e
-@e
@e = @e
@e <> @e
@e < @e
@e <= @e
@e > @e
@e >= @e
@e IS DISTINCT FROM @e
@e IS NOT DISTINCT FROM @e
@e AND @e OR NOT @e
@e IS NULL
@e IS NOT NULL
@e IS NOT TRUE
@e BETWEEN @e AND @e
@e NOT BETWEEN 1 AND 2
@e IN (1, @e)
@e NOT IN (1, 2)
@e IN [1, 2]
@e IN (@q)
@e NOT IN (@q)
@e > ALL (@q)
@e <= ANY (@q)
@e = ANY ([1, 2])
(@q)
EXISTS (@q)
NOT EXISTS (@q)
ARRAY(@q)
@e LIKE 'a%' ESCAPE '!'
@e NOT SIMILAR TO 'a+'
@e COLLATE nocase
@e AT TIME ZONE 'UTC'
CASE WHEN @e THEN @e WHEN b THEN 2 ELSE @e END
CASE @e WHEN 1 THEN 2 END
CAST(@e AS DECIMAL(9, 2))
TRY_CAST(@e AS STRUCT(a INTEGER[3], b MAP(VARCHAR, DATE))[])
@e::ENUM('a', 'b')
@e::UNION(n INTEGER, t TEXT)
@e::db.s.own_type
TIMESTAMP WITH TIME ZONE '2020-01-01'
INTERVAL (@e) DAY
TRY(@e)
coalesce(@e, @e)
nullif(@e, 0)
if(@e, 1, 2)
grouping(a, b)
[@e, 2]
ARRAY[@e]
{'k': @e}
MAP {'k': @e}
(@e, @e)
@e[1]
@e[1:]
@e[:@e:2]
@e.field
@e.lower()
db.s.f(@e, option := @e)
extract(year FROM @e)
trim(BOTH 'x' FROM @e)
list_transform(@e, lambda x, i: x + @e)
list_filter(@e, x -> x > 1)
[x + 1 FOR x IN @e IF x > 0]
@e ->> '$.a'
count(*)
sum(DISTINCT @e) FILTER (WHERE @e)
string_agg(@e, ',' ORDER BY @e DESC NULLS FIRST, b ASC NULLS LAST)
percentile_cont(0.5) WITHIN GROUP (ORDER BY @e)
sum(@e) EXPORT_STATE
max(COLUMNS('^a'))
greatest(*COLUMNS(* EXCLUDE (a)))
min(COLUMNS(lambda c: c LIKE 'a%'))
sum(DISTINCT @e ORDER BY @e) FILTER (WHERE @e) OVER (PARTITION BY @e ORDER BY @e ROWS BETWEEN @e PRECEDING AND @e FOLLOWING)
sum(a) OVER (ORDER BY b RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE TIES)
sum(a) OVER (ORDER BY b GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE GROUP)
sum(a) OVER (ORDER BY b GROUPS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW)
sum(a) OVER (ROWS CURRENT ROW)
lag(@e, 1, 0 IGNORE NULLS) OVER () + lead(a RESPECT NULLS) OVER () + fill(a) OVER (ORDER BY b)
rank() OVER () + dense_rank() OVER () + percent_rank() OVER () + cume_dist() OVER () + row_number() OVER ()
ntile(2) OVER () + first_value(a) OVER () + last_value(a) OVER () + nth_value(a, 2) OVER ()
-- tables
t
db.s.t AS u(a, b)
'file.csv'
t AT (VERSION => 1)
t TABLESAMPLE 10%
t TABLESAMPLE reservoir(5 ROWS) REPEATABLE (7)
(@q) AS u(a) TABLESAMPLE bernoulli(1.5 PERCENT)
LATERAL (@q)
(VALUES (@e, 1), (2, @e)) AS v(a, b)
range(@e) AS r(n)
unnest(@e) WITH ORDINALITY
(@t JOIN @t ON @e)
(@t LEFT JOIN @t USING (a, b))
(@t RIGHT JOIN @t ON @e)
(@t NATURAL FULL JOIN @t)
(@t CROSS JOIN @t)
(@t SEMI JOIN @t ON @e)
(@t ANTI JOIN @t USING (a))
(@t POSITIONAL JOIN @t)
(@t ASOF LEFT JOIN @t ON a >= b)
(t JOIN BY (TYPE mark) u ON @e)
(t JOIN BY (TYPE right_semi) u ON @e)
(t JOIN u APPROX NEAREST 3 BY SIMILARITY @e)
(@q) PIVOT (sum(@e) AS total, count(*) FOR a IN (1, 'b' AS c, d) GROUP BY e) AS p(x)
t PIVOT (sum(a) FOR (b, c) IN ((d, e), (1, 2)))
t PIVOT (sum(a) FOR b IN an_enum)
(@q) UNPIVOT INCLUDE NULLS (v FOR n IN (a, b AS c))
(PIVOT t ON a IN (1, 2) USING sum(@e))
(UNPIVOT t ON COLUMNS(*) INTO NAME n VALUE v)
(DESCRIBE SELECT @e)
(SUMMARIZE t)
(SHOW TABLES)
(SHOW TABLES FROM s)
(SHOW t)
-- queries
SELECT 1
SELECT @e AS x, y: @e
FROM @t
FROM @t, @t SELECT @e WHERE @e
VALUES (@e)
SELECT t.* EXCLUDE (a, t.b) REPLACE (@e AS c) RENAME (d AS e, t.f AS g) FROM @t
SELECT * LIKE 'a%' FROM @t
SELECT DISTINCT @e FROM @t ORDER BY ALL DESC
SELECT DISTINCT ON (@e) a FROM @t ORDER BY @e, 2 LIMIT @e OFFSET @e
SELECT a FROM @t LIMIT 10%
SELECT a FROM @t OFFSET 1
SELECT a FROM @t GROUP BY ALL HAVING @e
SELECT a FROM @t GROUP BY @e, ROLLUP (b, c), GROUPING SETS ((d), ())
SELECT sum(a) OVER w FROM @t WINDOW w AS (PARTITION BY @e) QUALIFY @e
SELECT a FROM t USING SAMPLE 5
(@q) UNION (@q) UNION (@q) ORDER BY 1 LIMIT 2
(@q) UNION ALL BY NAME (@q)
(@q) EXCEPT ALL (@q) INTERSECT (@q)
WITH c(a) AS (@q), d AS MATERIALIZED (@q), e AS NOT MATERIALIZED (FROM c) FROM d
WITH RECURSIVE r(a) AS ((@q) UNION ALL (@q)) FROM r
WITH RECURSIVE r(a, b) USING KEY (a, max(b)) AS (SELECT 1, 2 UNION FROM recurring.r) FROM r
