CREATE TABLE hotel AS
SELECT n AS id,
       'Hôtel d''Or ' || n AS name,
       (ARRAY['Basel', 'Bern', 'Zürich'])[n % 3 + 1] AS city,
       CASE WHEN n % 5 > 0 THEN (n % 50 / 8.0)::float8 END AS rating,
       n % 2 = 0 AS is_open,
       ARRAY['tag' || n % 4, 'all'] AS tags,
       jsonb_build_object('floors', n % 9) AS details
FROM generate_series(1, :hotels) AS n;

ALTER TABLE hotel ADD PRIMARY KEY (id);
ANALYZE hotel;
