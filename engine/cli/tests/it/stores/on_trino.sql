-- Each line gives the same rows, in the same order, with and without Trino.
SELECT s.state, avg(r.rating) FROM review r JOIN shop s ON r.shop_ref = s.shop_id GROUP BY 1 ORDER BY 1
SELECT s.state, avg(r.rating) FROM review r JOIN shop s ON r.shop_ref = s.shop_id WHERE s.city = 'Leeds' GROUP BY ALL ORDER BY ALL
SELECT s.shop_id, count(r.id) AS n FROM shop s LEFT JOIN review r ON r.shop_ref = s.shop_id GROUP BY s.shop_id HAVING n < 9 ORDER BY n DESC, 1
SELECT shop_id FROM shop WHERE shop_id NOT IN (SELECT shop_ref FROM review WHERE rating = 5) ORDER BY 1
SELECT shop_id FROM shop s WHERE EXISTS (SELECT 1 FROM review r WHERE r.shop_ref = s.shop_id AND r.rating = 1) ORDER BY 1
WITH good AS (SELECT shop_ref AS k FROM review WHERE rating > 3) SELECT city, count(*) FROM good JOIN shop ON k = shop_id GROUP BY city ORDER BY city
SELECT count(*) FROM (SELECT shop_id FROM shop INTERSECT SELECT shop_ref FROM review)
SELECT r.id, k.raw_key FROM review r JOIN (SELECT shop_ref AS raw_key FROM review WHERE id = 3) k ON r.shop_ref = k.raw_key ORDER BY 1
SELECT a.key, b.key FROM spelling a JOIN spelt b ON a.key = b.key ORDER BY 1, 2
SELECT * FROM review ORDER BY id LIMIT 3 OFFSET 2
SELECT shop_id, city, home.floor, size FROM shop ORDER BY city DESC NULLS FIRST, shop_id
SELECT rating / 2, rating % 2, -rating, price * 2, round(price, 1), greatest(rating, NULL), id::VARCHAR || 'x' FROM review ORDER BY id
SELECT avg(price), sum(price), min(posted), count(DISTINCT rating), count(*) FILTER (WHERE rating > 2) FROM review
SELECT year(posted) AS y, strftime(posted, '%Y-%m'), date_trunc('month', posted), count(*) FROM review GROUP BY y, 2, 3 ORDER BY 2
SELECT id FROM review WHERE posted BETWEEN '2020-02-01' AND DATE '2020-02-01' + INTERVAL 1 MONTH ORDER BY 1
SELECT id, posted + INTERVAL '2 days', posted - INTERVAL 1 YEAR, posted::DATE, extract(month FROM posted) FROM review ORDER BY 1
SELECT upper(note), length(note), trim(note), substr(note, 2, 2), concat(note, '!'), split_part(note, ' ', 9), replace(note, '''', '') FROM review ORDER BY id
SELECT id FROM review WHERE note LIKE 'it''s%' OR note ILIKE '%É%' OR note IS NULL ORDER BY 1
SELECT CASE WHEN rating IN (1, 2) THEN 'poor' WHEN rating IS DISTINCT FROM 5 THEN 'fair' END AS band, count(*) FROM review GROUP BY band ORDER BY band
SELECT id, rank() OVER (PARTITION BY shop_ref ORDER BY rating DESC), sum(rating) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), lag(rating) OVER (ORDER BY id) FROM review ORDER BY id
SELECT state, city, count(*) FROM shop GROUP BY ROLLUP (state, city) ORDER BY 1, 2, 3
SELECT -rating AS rating FROM review ORDER BY rating + 0, id
SELECT rating, sum(id) AS id FROM review GROUP BY rating ORDER BY sum(id) DESC
SELECT DISTINCT rating FROM review UNION ALL SELECT n FROM (VALUES (7), (8)) AS v(n) ORDER BY 1
SELECT id FROM review WHERE price > (SELECT avg(price) FROM review) AND rating >= ALL (SELECT rating FROM review WHERE id < 3) ORDER BY 1
SELECT shop_ref, id FROM review QUALIFY row_number() OVER (PARTITION BY shop_ref ORDER BY price DESC) = 1 ORDER BY id
SELECT shop_ref, count(*), count(DISTINCT shop_ref) FROM review GROUP BY shop_ref ORDER BY 1
SELECT DISTINCT key FROM spelling ORDER BY 1
SELECT seen, hour(seen), CAST(seen AS DATE) FROM typed WHERE seen > '2020-01-02 08:30:00'
SELECT month(opened), count(*), min(opened) FROM shop WHERE opened > '2020-01-31 20:00:00' GROUP BY 1 ORDER BY 1
