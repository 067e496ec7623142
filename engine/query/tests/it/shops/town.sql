CREATE TABLE shop (shop_id TEXT PRIMARY KEY, name TEXT, city TEXT, about TEXT, staff INTEGER, opened TEXT);
INSERT INTO shop VALUES
    ('shopid_1', 'Acorn Bakery', 'Leeds', 'Bread, in Yorkshire, UK', 4, '2019-03-01'),
    ('shopid_2', 'Birch Books', 'Leeds', 'Books, in Yorks, UK', 2, '14 May 2020'),
    ('shopid_3', 'Cedar Cycles', 'St. Albans', 'Bikes, in Herts, UK', 7, 'June 2, 2021'),
    ('shopid_4', 'Damson Deli', 'Saint Albans', 'Cheese, in Herts, UK', 3, '2021-11-30'),
    ('shopid_5', 'Elm Florist', 'York', 'Flowers, in Yorkshire, UK', 1, '2022-01-15'),
    ('shopid_6', 'Fir Foods', NULL, 'A van', 1, 'soon');

CREATE TABLE parcel (id INTEGER PRIMARY KEY, shop_id TEXT REFERENCES shop, net REAL, box REAL, code TEXT);
INSERT INTO parcel VALUES
    (1, 'shopid_1', 2.0, 250, '10'), (2, 'shopid_1', 1.5, 100, '11'), (3, 'shopid_3', 9.0, 900, 'n/a');

CREATE TABLE sample (id INTEGER PRIMARY KEY, kind TEXT, value REAL, unit TEXT);
INSERT INTO sample VALUES (1, 'flour', 2, 'kg'), (2, 'flour', 500, 'g'), (3, 'milk', 1, 'l'), (4, 'milk', 2, 'litre');
