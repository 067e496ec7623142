CREATE TABLE t (id INTEGER, n INTEGER, x DOUBLE PRECISION, name TEXT, seen TEXT);
INSERT INTO t VALUES
    (1, 7, 2.5, 'Ann 12', '2020-01-31 13:04:05.678'),
    (2, -7, -3.75, '  ann_b ', '2020-02-29'),
    (3, 0, 123456789, '50% off', '2021-01-03 00:00:59'),
    (4, NULL, NULL, NULL, NULL);
