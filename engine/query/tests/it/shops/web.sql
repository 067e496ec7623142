CREATE TABLE review (id INTEGER PRIMARY KEY, shop_id VARCHAR, stars INTEGER);
INSERT INTO review VALUES
    (1, 'shopref_1', 5), (2, 'shopref_1', 4), (3, 'shopref_2', 3), (4, 'shopref_3', 5), (5, 'shopref_4', 2);

CREATE TABLE visit (shop VARCHAR, visitors INTEGER);
INSERT INTO visit VALUES ('v_1', 10), ('v_2', 20), ('v_3', 5), ('v_99', 1);

CREATE TABLE listing (code VARCHAR, title VARCHAR);
INSERT INTO listing VALUES ('a_1', 'ACORN BAKERY LTD'), ('b_1', 'Books, Birch'), ('a_3', 'Cedar Cycels'), ('a_4', 'Oak Garage');

CREATE TABLE click (listing VARCHAR);
INSERT INTO click VALUES ('c_1'), ('c_3');

CREATE TABLE award (winner VARCHAR);
INSERT INTO award VALUES ('w_1'), ('w_2'), ('w_2');

CREATE TABLE basket (lines STRUCT(shop VARCHAR, pieces INTEGER)[]);
INSERT INTO basket VALUES ([('shopid_1', 1), ('shopid_2', 2)]), ([('shopid_1', 5)]), ([('shopid_1', 5)]), ([('SHOPID_3', 4)]);

CREATE TABLE cargo (mass DOUBLE, unit VARCHAR, fee DOUBLE, currency VARCHAR);
INSERT INTO cargo VALUES (500, 'g', 1, 'EUR'), (2, 'kg', 2, 'GBP');

CREATE TABLE tenant (rent DOUBLE, unit VARCHAR);
INSERT INTO tenant VALUES (500, 'north'), (700, 'south');
