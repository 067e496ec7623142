CREATE TABLE till (id bigint PRIMARY KEY, name text, cash bigint);
INSERT INTO till VALUES (0, 'front', 0), (1, 'back', 0);
CREATE TABLE sale (id bigint PRIMARY KEY, shop_ref text, amount bigint, till bigint REFERENCES till);
INSERT INTO sale SELECT n, 'shopref_' || n % 200, 10, n % 2 FROM generate_series(1, 4000) AS n;
ANALYZE;

CREATE PROCEDURE keep_writing(times integer) LANGUAGE plpgsql AS $$
BEGIN
    FOR turn IN 1..times LOOP
        UPDATE sale SET amount = amount - 1, shop_ref = translate(md5(random()::text), '0123456789', 'ghijklmnop') || '_3'
        WHERE id = 3;
        UPDATE till SET cash = cash + 1 WHERE id = 0;
        COMMIT;
        PERFORM pg_sleep(0.002);
    END LOOP;
END
$$;
