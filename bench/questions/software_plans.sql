-- An invented software firm that bills its subscriptions monthly. Its fiscal year starts in April.
CREATE TABLE employee (id INTEGER PRIMARY KEY, full_name TEXT NOT NULL, department TEXT, joined DATE, reports_to INTEGER REFERENCES employee(id));
INSERT INTO employee VALUES
(1,'Petra Halloway','Executive','2018-02-05',NULL),(2,'Dario Wrenfield','Sales','2019-04-15',1),(3,'Suki Amberlane','Support','2019-09-02',1),
(4,'Noel Carrowby','Sales','2020-03-09',2),(5,'Farah Lindqvale','Sales','2020-11-23',2),(6,'Emeka Thornquist','Sales','2021-06-07',2),
(7,'Lotte Brimsley','Support','2021-08-16',3),(8,'Ravi Ostrander','Support','2021-10-04',3),(9,'Cleo Danvermoor','Support','2021-12-13',3),(10,'Hugo Maplecroft','Finance','2023-01-09',1);
CREATE TABLE account (id INTEGER PRIMARY KEY, account_name TEXT NOT NULL, industry TEXT, country TEXT, owner_id INTEGER REFERENCES employee(id));
INSERT INTO account VALUES
(1,'Brightquill','Media','Canada',4),(2,'Norvane Freight','Logistics','Germany',5),(3,'Pellucid Clinics','Healthcare','Ireland',6),(4,'Tarnwick Academy','Education','Australia',4),
(5,'Zelmora','Retail','Germany',6),(6,'Oxbellow Studios','Media','Ireland',5),(7,'Kestrelway','Logistics','Canada',4),(8,'Mendlewell','Healthcare','Australia',5),
(9,'Quillhaven College','Education','Canada',6),(10,'Bramblecart','Retail','Ireland',4),(11,'Vantorra Press','Media','Germany',6),(12,'Haulbright','Logistics','Australia',6),
(13,'Curaleth','Healthcare','Canada',5),(14,'Lumenfold Tutors','Education','Germany',4),(15,'Dapplemart','Retail','Canada',5),(16,'Inkmarrow','Media','Australia',4),
(17,'Portwhistle','Logistics','Ireland',5),(18,'Sorrelgate Dental','Healthcare','Germany',4),(19,'Chalkfinch','Education','Ireland',6),(20,'Tuppence Lane','Retail','Canada',6),
(21,'Echowick','Media','Canada',5),(22,'Cratewell','Logistics','Germany',4),(23,'Fernhollow Care','Healthcare','Canada',NULL),(24,'Gildermoor','Retail','Australia',5);
CREATE TABLE plan (id INTEGER PRIMARY KEY, plan_name TEXT NOT NULL, product_line TEXT, seat_price REAL);
INSERT INTO plan VALUES (1,'Starter','Workspace',9.5),(2,'Plus','Workspace',17.25),(3,'Enterprise','Workspace',38),(4,'Insight','Analytics',24.75),(5,'Insight Max','Analytics',46.5),(6,'Vault','Security',13.4),(7,'Fortress','Security',55);
CREATE TABLE subscription (id INTEGER PRIMARY KEY, account_id INTEGER NOT NULL REFERENCES account(id), plan_id INTEGER NOT NULL REFERENCES plan(id), started DATE NOT NULL, cancelled DATE, seats INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<46),
r AS (SELECT i,(i*i*5227+i*1861)%9973 a,(i*i*i*17+i*4099)%7919 b,date('2022-01-04','+'||CAST((i-1)*11+(i-1)*(i-1)*0.27+(i*i)%7 AS INTEGER)||' days') d FROM n),
s AS (SELECT *,CASE WHEN a%5<4 THEN date(d,'+'||(95+b%520)||' days') END c FROM r)
INSERT INTO subscription SELECT i,CASE WHEN i=30 THEN 21 WHEN i=46 THEN 22 WHEN i<=20 THEN 1+(i*7)%20 ELSE 1+a%16 END,1+b%6,d,CASE WHEN c<='2024-12-31' THEN c END,4+(a+b)%83 FROM s;
CREATE TABLE invoice (id INTEGER PRIMARY KEY, subscription_id INTEGER NOT NULL REFERENCES subscription(id), issued DATE NOT NULL, due DATE, paid DATE, payment_method TEXT, amount REAL, tax REAL);
WITH RECURSIVE n(k) AS (SELECT 0 UNION ALL SELECT k+1 FROM n WHERE k<35),
r AS (SELECT s.id sid,k,cancelled,date(started,'start of month','+'||k||' months','+'||(min(CAST(strftime('%d',started) AS INTEGER),28)-1)||' days') d,started,seats*seat_price base,(s.id*s.id*811+k*k*397+s.id*k*59+k)%6007 a FROM subscription s JOIN plan p ON p.id=s.plan_id,n),
v AS (SELECT *,round(base*(0.9+k*0.006+(a%131)/1000.0),2) amt FROM r)
INSERT INTO invoice SELECT sid*100+k,sid,max(d,started),date(max(d,started),'+30 days'),CASE WHEN a%17=0 THEN NULL ELSE date(max(d,started),'+'||(1+a%37+sid%6)||' days') END,
CASE WHEN a%9<4 THEN 'Card' WHEN a%9<7 THEN 'Bank transfer' ELSE 'Direct debit' END,amt,round(amt*(0.08+(sid%4)*0.04),2)
FROM v WHERE d<=coalesce(cancelled,'2024-12-31') AND substr(d,1,7) NOT IN ('2022-06','2023-09');
CREATE TABLE ticket (id INTEGER PRIMARY KEY, account_id INTEGER NOT NULL REFERENCES account(id), opened DATE NOT NULL, closed DATE, priority TEXT, topic TEXT, satisfaction_score INTEGER, support_cost REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<150),
r AS (SELECT i,(i*i*2903+i*733)%8009 a,(i*i*i*7+i*1277)%5003 b,date('2022-01-20','+'||CAST(i*9.3-i*i*0.0148-9+(i*i)%4 AS INTEGER)||' days') d FROM n)
INSERT INTO ticket SELECT i,(SELECT account_id FROM subscription WHERE id=1+a%(SELECT count(*) FROM subscription WHERE started<=d)),d,CASE WHEN i%19=0 THEN NULL ELSE date(d,'+'||(b%14)||' days') END,
CASE WHEN a%7=0 THEN 'Urgent' WHEN a%7<3 THEN 'High' ELSE 'Low' END,CASE b%11%4 WHEN 0 THEN 'Login' WHEN 1 THEN 'Performance' WHEN 2 THEN 'Integrations' ELSE 'Data export' END,
CASE WHEN i%19=0 OR i%11=0 THEN NULL ELSE 3+(a+b)%8 END,25+(a*7%31000)/100.0 FROM r;
