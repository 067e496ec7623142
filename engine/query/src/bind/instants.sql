-- DuckDB counts the days between two instants on the zone's calendar, where one may have 23 hours.
CREATE MACRO IF NOT EXISTS quern_instant_minus
    (a TIMESTAMPTZ, b TIMESTAMPTZ) AS timezone('UTC', a) - timezone('UTC', b),
    (a, b) AS a - b;
-- Of an hour that the clocks repeat, it always takes the second.
CREATE MACRO IF NOT EXISTS quern_instant_trunc(unit, t) AS
    if(isfinite(t), t - (CAST(t AS TIMESTAMP) - date_trunc(unit, CAST(t AS TIMESTAMP))), t);
-- Its buckets begin in UTC unless it is told the zone.
CREATE MACRO IF NOT EXISTS quern_instant_bucket
    (width, t) AS time_bucket(width, t, current_setting('TimeZone')),
    (width, t, shift INTERVAL) AS time_bucket(width, t - shift, current_setting('TimeZone')) + shift,
    (width, t, origin TIMESTAMPTZ) AS
        CAST(time_bucket(width, CAST(t AS TIMESTAMP), CAST(origin AS TIMESTAMP)) AS TIMESTAMPTZ);
