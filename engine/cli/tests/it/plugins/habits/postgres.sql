to_char(seen::timestamp, 'YYYY-MM-DD HH24:MI:SS.MS')
to_char(seen::timestamp, 'Day, FMDD Month YYYY "at" HH12 AM')
to_char(seen::timestamp, 'FMMonth MON Dy "Q"Q IYYY-IW DDD')
to_date('05 MAR 2019', 'DD MON YYYY')
to_date('2019/03/05', 'YYYY/MM/DD')
to_timestamp('2019-03-05 14:30', 'YYYY-MM-DD HH24:MI')::timestamp
btrim(name)
btrim(name, ' Aa')
substring(name FROM '[0-9]+')
substring(name FROM '([a-z]+)_b')
substring(name FROM '[(]?n+')
regexp_substr(name, '[0-9]+')
regexp_like(name, '^ann', 'i')
every(n > 0) OVER (ORDER BY id)
jsonb_build_object('n', n) ->> 'n'
jsonb_array_length('[1, 2]'::jsonb)
(SELECT json_agg(id ORDER BY id DESC) ->> 0 FROM t)

-- False friends
n / 2
x / 2 > 1
round(1.00049::numeric * 1000, 2)
16777217::float = 16777216
name LIKE '50\%%'
rank() OVER (ORDER BY n DESC)
5 # 3
