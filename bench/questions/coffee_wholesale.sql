-- An invented coffee roaster that sells by the kilo to the trade.
CREATE TABLE staff (staff_id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, job_title TEXT, hired_on DATE, salary REAL, manager_id INTEGER REFERENCES staff(staff_id));
INSERT INTO staff VALUES
(1,'Odile','Varnham','Managing Director','2015-03-02',96500,NULL),(2,'Bram','Tolliver','Sales Manager','2017-06-12',68200,1),
(3,'Ines','Quarrell','Roastery Manager','2016-10-03',61400,1),(4,'Kofi','Marlbeck','Sales Rep','2019-01-14',46300,2),
(5,'Tessa','Windrow','Sales Rep','2020-05-18',43900,2),(6,'Anil','Fenwright','Sales Rep','2021-02-08',41250,2),
(7,'Mirela','Oakhurst','Sales Rep','2021-09-20',39800,2),(8,'Joss','Pellam','Roaster','2022-04-04',33600,3),(9,'Yuna','Brackwell','Roaster','2023-07-17',31100,3);
CREATE TABLE customers (customer_id INTEGER PRIMARY KEY, name TEXT NOT NULL, segment TEXT, city TEXT, credit_limit REAL, rep_id INTEGER REFERENCES staff(staff_id));
INSERT INTO customers VALUES
(1,'Copper Wren','Cafe','Aldermouth',4000,4),(2,'Larkspindle House','Hotel','Brindleford',12000,5),(3,'Fig and Ferrule','Restaurant','Caskwick',5500,6),
(4,'Nettlecombe Pantry','Grocer','Dunmarrow',9000,7),(5,'Sleepy Heron','Cafe','Brindleford',3200,4),(6,'Marrowgate Lodge','Hotel','Aldermouth',15000,6),
(7,'Tin Thimble','Cafe','Caskwick',2500,5),(8,'Saltwhistle Kitchen','Restaurant','Aldermouth',6100,7),(9,'Pennywort Stores','Grocer','Brindleford',8200,4),
(10,'Velvet Anvil','Cafe','Dunmarrow',3700,6),(11,'Harrowmere Inn','Hotel','Caskwick',10500,7),(12,'Ember Ladle','Restaurant','Dunmarrow',NULL,5),
(13,'Crooked Kite','Cafe','Aldermouth',2900,5),(14,'Barleymow Larder','Grocer','Caskwick',7400,4),(15,'Quince Yard','Restaurant','Brindleford',4800,6),
(16,'Paper Otter','Cafe','Brindleford',2100,7),(17,'Gullwing Suites','Hotel','Dunmarrow',11300,4),(18,'Moth and Lantern','Cafe','Caskwick',1800,6),
(19,'Thistledown Deli','Grocer','Aldermouth',1500,5),(20,'Ninth Spoon','Restaurant','Caskwick',1200,7),(21,'Idle Badger','Cafe','Dunmarrow',NULL,4),(22,'Wexcombe Hall','Hotel','Brindleford',5000,5);
CREATE TABLE products (product_id INTEGER PRIMARY KEY, name TEXT NOT NULL, origin TEXT, roast TEXT, list_price REAL);
INSERT INTO products VALUES
(1,'Morning Tide','Brazil','Medium',17.4),(2,'Night Ferry','Brazil','Dark',16.2),(3,'Jasmine Ridge','Ethiopia','Light',27.8),(4,'Amber Trail','Colombia','Medium',21.5),
(5,'Black Gable','Indonesia','Dark',19.9),(6,'Redcurrant Hill','Kenya','Light',29.6),(7,'Quiet Hour','Colombia','Dark',22.7),(8,'Honey Terrace','Ethiopia','Medium',25.3),
(9,'Cedar Smoke','Indonesia','Medium',20.6),(10,'Cloud Orchard','Colombia','Light',31.2),(11,'Winter Ember','Kenya','Dark',26.1);
CREATE TABLE orders (order_id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers(customer_id), order_date DATE NOT NULL, promised_date DATE, delivered_date DATE, channel TEXT, shipping_fee REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<240),
r AS (SELECT i,(i*i*7919+i*3571)%10007 a,(i*i*i*31+i*6151)%9973 b,date('2022-01-03','+'||CAST(i*5.5-i*i*0.004-5+(i*i)%3 AS INTEGER)||' days') d FROM n)
INSERT INTO orders SELECT i,CASE WHEN i=57 THEN 19 WHEN i=203 THEN 20 WHEN d<'2023-01-01' THEN 1+a%16 WHEN d>='2024-01-01' AND a%18 IN (6,14) THEN 1+a%5 ELSE 1+a%18 END,
d,date(d,'+'||(5+a%4)||' days'),CASE WHEN i%37=0 THEN NULL ELSE date(d,'+'||(1+b%9)||' days') END,
CASE WHEN b%7<3 THEN 'Web' WHEN b%7<5 THEN 'Phone' ELSE 'Email' END,8+(a%2300)/100.0 FROM r WHERE substr(d,1,7) NOT IN ('2022-08','2023-02');
CREATE TABLE order_lines (line_id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders(order_id), product_id INTEGER NOT NULL REFERENCES products(product_id), kg INTEGER, price_per_kg REAL, cost_per_kg REAL);
WITH k(j) AS (VALUES (1),(2),(3)), r AS (SELECT order_id o,j,(order_id*order_id*613+order_id*j*2749+j*977)%7919 a,1+((order_id*order_id*389+order_id*53)%1009+j*3)%10 p FROM orders,k WHERE j<=1+((order_id*order_id*71+order_id*5)%211)%3)
INSERT INTO order_lines SELECT o*10+j,o,p,5+a%67,round(list_price*(0.86+(a%19)/100.0),2),round(list_price*(0.47+(p*7%11)/70.0+(a%7)/100.0),2) FROM r JOIN products ON product_id=p;
CREATE TABLE sales_targets (target_id INTEGER PRIMARY KEY, rep_id INTEGER NOT NULL REFERENCES staff(staff_id), target_month DATE NOT NULL, target_amount REAL);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i+1 FROM n WHERE i<143)
INSERT INTO sales_targets SELECT i+1,4+i%4,date('2022-01-01','+'||(i/4)||' months'),1700+i*8+((i*i*37+i*11)%101)*9 FROM n;
CREATE TABLE refunds (refund_id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers(customer_id), refund_date DATE NOT NULL, reason TEXT, refund_amount REAL);
INSERT INTO refunds SELECT order_id,customer_id,date(delivered_date,'+'||(2+order_id%9)||' days'),
CASE (order_id*order_id*13+order_id)%41%4 WHEN 0 THEN 'Stale beans' WHEN 1 THEN 'Torn bag' WHEN 2 THEN 'Wrong grind' ELSE 'Short weight' END,20+((order_id*order_id*433)%9001)/100.0
FROM orders WHERE (order_id*order_id*17+order_id*3)%101<20 AND delivered_date<'2024-12-18';
