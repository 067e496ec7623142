-- An invented chain of garden centres. No receipts in November 2022 or February 2023.
CREATE TABLE centres (centre_id INTEGER PRIMARY KEY, name TEXT NOT NULL, region TEXT NOT NULL, floor_area INTEGER, opened_on DATE);
INSERT INTO centres VALUES (1,'Larkmead','North',2400,'2009-03-14'),(2,'Thistlecombe','South',3150,'2013-04-06'),(3,'Ottersby','North',1700,'2017-05-20'),(4,'Wrenhollow','West',2050,'2020-09-12');
CREATE TABLE staff (staff_id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, job_title TEXT, hired_on DATE, manager_id INTEGER REFERENCES staff(staff_id));
INSERT INTO staff VALUES (1,'Maud','Ferrowby','Director','2009-01-12',NULL),(2,'Colm','Ashgarth','Supervisor','2012-06-04',1),(3,'Ines','Pellowick','Supervisor','2015-02-16',1),
(4,'Toby','Marlcroft','Cashier','2018-08-20',2),(5,'Sunita','Dravell','Cashier','2019-03-11',2),(6,'Owen','Quillby','Horticulturist','2020-10-05',2),(7,'Freya','Stonnard','Cashier','2021-04-19',2),
(8,'Jamal','Orrindale','Cashier','2021-07-26',3),(9,'Petra','Winslade','Horticulturist','2021-11-08',3),(10,'Ewan','Tarrowmere','Cashier','2017-05-02',3);
CREATE TABLE customers (customer_id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, town TEXT, loyalty_tier TEXT, joined_on DATE);
INSERT INTO customers VALUES (1,'Agnes','Birtlow','Eldwater','Gold','2019-04-02'),(2,'Bruno','Calderwick','Fennick','Silver','2020-06-17'),(3,'Cora','Dunmarsh','Eldwater','Bronze','2021-03-09'),
(4,'Dev','Ellerbeck','Harrowmoss','Gold','2018-09-25'),(5,'Edith','Farlowe','Kestle Cross','Bronze','2021-08-13'),(6,'Felix','Gorsedale','Fennick','Bronze','2020-01-30'),
(7,'Greta','Hollinrake','Harrowmoss','Silver','2019-11-21'),(8,'Hamid','Ivesham','Eldwater','Silver','2021-05-05'),(9,'Isla','Jessermy','Kestle Cross','Gold','2020-10-14'),
(10,'Jonas','Kettleby','Fennick','Bronze','2021-12-01'),(11,'Kiri','Lathermore','Eldwater','Bronze','2019-07-08'),(12,'Leon','Mossgrave',NULL,'Silver','2020-03-27'),
(13,'Mina','Norrowell','Harrowmoss','Bronze','2021-01-19'),(14,'Nils','Oakhanger','Eldwater','Gold','2018-05-23'),(15,'Orla','Penhallick','Fennick','Silver','2021-09-16'),
(16,'Pavel','Rushmere','Kestle Cross','Bronze','2020-08-04'),(17,'Rhea','Sallowby','Eldwater','Bronze','2021-06-28'),(18,'Sami','Thornquist','Fennick','Bronze','2022-02-10'),
(19,'Tess','Underbarrow','Harrowmoss','Silver','2023-03-15'),(20,'Umar','Vellacourt','Eldwater','Bronze','2024-01-22'),(21,'Vera','Wickstow','Fennick','Bronze','2023-10-03'),(22,'Wilf','Yarrowden','Kestle Cross','Bronze','2024-07-11');
CREATE TABLE products (product_id INTEGER PRIMARY KEY, name TEXT NOT NULL, category TEXT NOT NULL, supplier TEXT, list_price REAL, unit_cost REAL);
INSERT INTO products VALUES (1,'Lavender','Plants','Mirefield Growers',7.49,2.9),(2,'Climbing Rose','Plants','Mirefield Growers',18.95,8.15),(3,'Japanese Maple','Plants','Coppergate Saplings',44.5,21.3),
(4,'Apple Tree','Plants','Coppergate Saplings',36.75,19.4),(5,'Tomato Plug','Plants','Mirefield Growers',2.65,0.85),(6,'Spade','Tools','Brackforge',27.99,15.2),(7,'Secateurs','Tools','Brackforge',16.45,7.7),
(8,'Hose Reel','Tools','Brackforge',39.9,24.6),(9,'Wheelbarrow','Tools','Brackforge',68.25,43.1),(10,'Bark Mulch','Soil','Loamwright',8.35,4.45),(11,'Potting Compost','Soil','Loamwright',6.8,3.05),
(12,'Teak Bench','Furniture','Verandelle',149.0,91.5),(13,'Parasol','Furniture','Verandelle',74.6,38.8),(14,'Bistro Set','Furniture','Verandelle',119.5,77.25),
(15,'Terracotta Urn','Pots','Kilnaway',23.4,9.35),(16,'Glazed Planter','Pots','Kilnaway',31.15,14.9),(17,'Window Box','Pots','Kilnaway',12.7,6.2),(18,'Hammock','Furniture','Verandelle',58.0,33.4);
CREATE TABLE receipts (receipt_id INTEGER PRIMARY KEY, centre_id INTEGER NOT NULL REFERENCES centres(centre_id), customer_id INTEGER REFERENCES customers(customer_id),
 staff_id INTEGER NOT NULL REFERENCES staff(staff_id), sold_on DATE NOT NULL, delivered_on DATE, payment_method TEXT NOT NULL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<236),
h AS (SELECT i,(i*i*7919+i*3571)%10007 a,(i*i*4243+i*997)%9973 b,(i*i*1361+i*6101)%8191 c,date('2022-01-02','+'||((i-1)*1090/235+(i*i)%4)||' days') d FROM n)
INSERT INTO receipts SELECT i,CASE WHEN a%9=8 THEN 2 ELSE 1+a%9%4 END,
 CASE WHEN i IN (25,52) THEN 18 WHEN i=110 THEN 19 WHEN i=200 THEN 20 WHEN b%13=0 THEN NULL ELSE 1+min(b%17,c%23) END,4+c%7,d,
 CASE WHEN a%5<2 THEN min('2024-12-31',date(d,'+'||(1+b%14)||' days')) END,CASE WHEN c%10<5 THEN 'Card' WHEN c%10<8 THEN 'Cash' ELSE 'Voucher' END
FROM h WHERE substr(d,1,7) NOT IN ('2022-11','2023-02');
CREATE TABLE receipt_lines (line_id INTEGER PRIMARY KEY, receipt_id INTEGER NOT NULL REFERENCES receipts(receipt_id), product_id INTEGER NOT NULL REFERENCES products(product_id), quantity INTEGER NOT NULL, unit_price REAL NOT NULL);
WITH k(j) AS (VALUES (1),(2),(3)),
h AS (SELECT receipt_id r,j,sold_on d,1+((receipt_id*receipt_id*613+receipt_id*89)%1009+j*(1+receipt_id%7))%17 p,((receipt_id*3+j)*(receipt_id*3+j)*2741+j*53)%7907 a FROM receipts,k WHERE j<=1+(receipt_id*receipt_id*37+receipt_id)%101%3)
INSERT INTO receipt_lines SELECT r*3+j,r,p,1+a%CASE WHEN list_price>60 THEN 3 WHEN list_price>20 THEN 5 ELSE 12 END,round(list_price*(1-max(0,a%31-17)/100.0),2) FROM h JOIN products ON product_id=p;
CREATE TABLE sales_targets (target_id INTEGER PRIMARY KEY, centre_id INTEGER NOT NULL REFERENCES centres(centre_id), target_month DATE NOT NULL, target_amount REAL NOT NULL);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i+1 FROM n WHERE i<143)
INSERT INTO sales_targets SELECT i+1,1+i%4,date('2022-01-01','+'||(i/4)||' months'),210+(i*i*71+i*29)%293 FROM n;
CREATE TABLE refunds (refund_id INTEGER PRIMARY KEY, centre_id INTEGER NOT NULL REFERENCES centres(centre_id), product_id INTEGER NOT NULL REFERENCES products(product_id), refunded_on DATE NOT NULL, refund_amount REAL NOT NULL, reason TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<64),
h AS (SELECT i,(i*i*389+i*1201)%4001 a,(i*i*877+i*59)%3001 b FROM n)
INSERT INTO refunds SELECT i,1+a%4,product_id,date('2022-01-10','+'||(i*i/10+i*10+a%9)||' days'),round(list_price*(70+a%31)/100.0,2),
 CASE WHEN i%19=0 THEN NULL WHEN b%7<3 THEN 'Damaged' WHEN b%7<5 THEN 'Unwanted' ELSE 'Wrong item' END FROM h JOIN products ON product_id=1+b%13;
