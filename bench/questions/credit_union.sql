-- An invented credit union. No loans or fees in August 2022 or March 2023.
CREATE TABLE branch (id INTEGER PRIMARY KEY, branch_name TEXT NOT NULL, county TEXT NOT NULL);
INSERT INTO branch VALUES (1,'Millrace','Averly'),(2,'Quayside','Averly'),(3,'Tannery Row','Dunmorrow'),(4,'Highfold','Corrick');
CREATE TABLE officer (id INTEGER PRIMARY KEY, full_name TEXT NOT NULL, grade TEXT, salary REAL, supervisor_id INTEGER REFERENCES officer(id));
INSERT INTO officer VALUES (1,'Renata Oskelly','Chief',91400,NULL),(2,'Hugh Brannoway','Senior',63800,1),(3,'Lila Montcrest','Senior',59250,1),(4,'Dario Fenwold','Junior',38900,2),
(5,'Yuki Harrandale','Junior',42150,2),(6,'Moses Trevanik','Junior',36400,3),(7,'Carys Ulverby','Senior',65100,2),(8,'Anil Westerhay','Junior',40700,3);
CREATE TABLE member (id INTEGER PRIMARY KEY, member_name TEXT NOT NULL, branch_id INTEGER NOT NULL REFERENCES branch(id), occupation TEXT, credit_score INTEGER, join_date DATE);
INSERT INTO member VALUES (1,'Alma Drewick',1,'Teacher',742,'2015-02-11'),(2,'Boris Kellamy',2,'Driver',655,'2018-07-03'),(3,'Celia Vantrop',3,'Nurse',781,'2012-10-22'),(4,'Denzel Marrowby',4,'Farmer',618,'2019-05-14'),
(5,'Esme Tolliford',1,'Nurse',703,'2020-01-27'),(6,'Farid Quenneby',2,'Teacher',689,'2016-09-08'),(7,'Gwen Astlemere',3,'Retired',806,'2010-03-30'),(8,'Hector Pyncombe',1,'Driver',594,'2021-06-16'),
(9,'Ida Rosswater',4,'Teacher',727,'2017-12-04'),(10,'Joel Brackendy',2,'Farmer',671,'2014-04-25'),(11,'Keira Sandrick',1,NULL,638,'2021-11-09'),(12,'Luca Hembrow',3,'Driver',712,'2019-08-19'),
(13,'Mabel Corrowin',2,'Retired',768,'2011-01-13'),(14,'Noor Eastlow',4,'Nurse',697,'2020-09-02'),(15,'Otto Gildermay',1,'Farmer',NULL,'2021-03-24'),(16,'Priya Lornwick',3,'Teacher',753,'2022-02-07'),
(17,'Quentin Ashlowe',2,'Driver',626,'2023-04-18'),(18,'Rosa Nettlefold',1,'Nurse',734,'2023-09-12'),(19,'Stefan Ibberly',4,'Retired',790,'2024-02-26'),(20,'Thea Wolvercy',2,'Teacher',664,'2024-08-05');
CREATE TABLE account (id INTEGER PRIMARY KEY, account_no TEXT NOT NULL UNIQUE, member_id INTEGER NOT NULL REFERENCES member(id), account_type TEXT NOT NULL, open_date DATE NOT NULL, close_date DATE);
INSERT INTO account VALUES (1,'AC101',1,'Savings','2015-02-11',NULL),(2,'AC102',1,'Checking','2018-06-20',NULL),(3,'AC103',2,'Checking','2018-07-03',NULL),(4,'AC104',3,'Savings','2012-10-22',NULL),
(5,'AC105',3,'Certificate','2022-05-09',NULL),(6,'AC106',4,'Checking','2019-05-14','2023-09-18'),(7,'AC107',5,'Savings','2020-01-27',NULL),(8,'AC108',6,'Checking','2016-09-08',NULL),
(9,'AC109',7,'Certificate','2021-04-12','2024-04-12'),(10,'AC110',7,'Savings','2010-03-30',NULL),(11,'AC111',8,'Checking','2021-06-16','2022-12-06'),(12,'AC112',9,'Savings','2017-12-04',NULL),
(13,'AC113',10,'Checking','2022-10-17',NULL),(14,'AC114',12,'Savings','2023-01-23','2024-08-14'),(15,'AC115',13,'Certificate','2023-06-05',NULL),(16,'AC116',14,'Checking','2023-02-14',NULL),
(17,'AC117',16,'Savings','2022-02-07',NULL),(18,'AC118',18,'Checking','2023-09-12',NULL),(19,'AC119',19,'Savings','2024-02-26',NULL),(20,'AC120',5,'Checking','2024-05-21',NULL);
CREATE TABLE account_balance (id INTEGER PRIMARY KEY, account_id INTEGER NOT NULL REFERENCES account(id), snapshot_date DATE NOT NULL, balance_amt REAL NOT NULL);
WITH RECURSIVE n(i) AS (SELECT 3 UNION ALL SELECT i+1 FROM n WHERE i<36),
m AS (SELECT i,date('2022-01-01','+'||i||' months','-1 day') d FROM n)
INSERT INTO account_balance SELECT i*100+id,id,d,round(900+(id*id*3571)%17011+i*((id*47)%131)+((i*20+id)*(i*20+id)*7919)%400009/100.0,2)
FROM m JOIN account ON open_date<=d AND (close_date IS NULL OR close_date>d);
CREATE TABLE loan (id INTEGER PRIMARY KEY, member_id INTEGER NOT NULL REFERENCES member(id), officer_id INTEGER NOT NULL REFERENCES officer(id), purpose TEXT NOT NULL, status TEXT NOT NULL,
 requested_amt REAL NOT NULL, principal_amt REAL NOT NULL, interest_rate REAL NOT NULL, term_months INTEGER NOT NULL, application_date DATE NOT NULL, funded_date DATE NOT NULL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<140),
h AS (SELECT i,(i*i*6007+i*419)%10009 a,(i*i*2833+i*7717)%9967 b,(i*i*947+i*3301)%7993 c,date('2022-01-06','+'||((i-1)*1078/139+(i*i)%6)||' days') d FROM n)
INSERT INTO loan SELECT i,CASE WHEN i=30 THEN 16 WHEN i=85 THEN 17 WHEN i=120 THEN 18 ELSE 1+min(a%15,b%19) END,2+b%7,
 CASE WHEN c%11<4 THEN 'Car' WHEN c%11<7 THEN 'Home improvement' WHEN c%11<9 THEN 'Education' WHEN c%11=9 THEN 'Wedding' ELSE 'Medical' END,
 CASE WHEN a%11=0 THEN 'Defaulted' WHEN i<30+b%70 THEN 'Repaid' ELSE 'Active' END,
 1200+a+c+CASE WHEN b%4=0 THEN 250+b%1900 ELSE 0 END,1200+a+c,round(4.1+(b%790)/100.0,2),12*(1+a%5),date(d,'-'||(1+c%27)||' days'),d
FROM h WHERE substr(d,1,7) NOT IN ('2022-08','2023-03');
CREATE TABLE fee (id INTEGER PRIMARY KEY, account_id INTEGER NOT NULL REFERENCES account(id), charge_date DATE NOT NULL, fee_type TEXT NOT NULL, channel TEXT, fee_amt REAL NOT NULL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<340),
h AS (SELECT i,(i*i*5081+i*733)%10037 a,(i*i*1543+i*4999)%9949 b,date('2022-01-03','+'||((i-1)*1090/339+i%3)||' days') d FROM n)
INSERT INTO fee SELECT i,id,d,CASE WHEN b%9<3 THEN 'Overdraft' WHEN b%9<6 THEN 'Maintenance' WHEN b%9<8 THEN 'ATM' ELSE 'Wire' END,
 CASE WHEN i%29=0 THEN NULL WHEN a%7<4 THEN 'Online' WHEN a%7<6 THEN 'Counter' ELSE 'Phone' END,round(CASE WHEN b%9<3 THEN 19 WHEN b%9=8 THEN 12 ELSE 2 END+(a%1499)/100.0,2)
FROM h JOIN account ON id=1+a%18 WHERE d>=open_date AND (close_date IS NULL OR d<close_date) AND substr(d,1,7) NOT IN ('2022-08','2023-03');
