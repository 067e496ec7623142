-- Reviews in no order of shop, as they would have been written.
SELECT setseed(0.5);
CREATE TABLE review AS
SELECT id::bigint,
       'shopref_' || (1 + floor(random() * :shops))::int AS shop_ref,
       (1 + floor(random() * 5))::int AS rating,
       timestamp '2020-01-01' + id * interval '20 seconds' AS posted
FROM generate_series(1, :reviews) AS id;
ALTER TABLE review ADD PRIMARY KEY (id);
CREATE INDEX ON review (shop_ref);
