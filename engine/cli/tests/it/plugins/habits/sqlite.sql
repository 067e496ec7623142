strftime('%Y-%m', seen)
strftime('%d/%j %H:%M:%f %w %W %%', seen)
strftime('%s', seen)
strftime('%H', '2020-01-31T23:30:00+02:00')
strftime('%Y', 'not a date')
date(seen, '+1 month')
date(seen, '-1 year', 'start of month', '-1 day')
date(seen, 'weekday 0')
datetime(seen)
datetime(seen, '+90 minutes')
datetime(n * 100000, 'unixepoch')
time(seen)
unixepoch(seen)
round(julianday(seen) - julianday('2020-01-01'), 4)
iif(date('now') > date('now', '-1 day'), 1, 0)
iif(n > 0, 'up', 'down')
max(n, id)
min(n, id, 2)
max(n, 0)
total(n) OVER (ORDER BY id DESC)
iif(n IS id, 1, 0) + iif(n IS NOT 7, 2, 0)
iif(n IS 6 + id AND id IS 1 OR id = 3, 1, 0)
char(65 + id)
(SELECT `id` FROM t ORDER BY 1 LIMIT 1, 1)
(SELECT id FROM t ORDER BY 1 LIMIT -1 OFFSET 3)

-- False friends
n / 2
x / 2
id / n
id % n
CAST(x AS INTEGER)
CAST(n AS REAL) / 3 * 3
iif(name LIKE 'ann%', 1, 0)
iif(name NOT LIKE '%!_B%' ESCAPE '!', 1, 0)
rank() OVER (ORDER BY n)
(SELECT [id] FROM t ORDER BY n LIMIT 1)
