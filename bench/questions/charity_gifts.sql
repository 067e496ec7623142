CREATE TABLE donors (
  id INTEGER PRIMARY KEY,
  first_name TEXT NOT NULL,
  last_name TEXT NOT NULL,
  city TEXT,
  email TEXT,
  joined_on DATE,
  is_member BOOLEAN NOT NULL,
  email_opt_in BOOLEAN NOT NULL,
  referred_by INTEGER REFERENCES donors(id)
);
INSERT INTO donors VALUES
(1,'Abigail','Thorne','York','abigail.thorne@example.com','2021-01-12',0,0,NULL),
(2,'Bertram','Cole','York','bertram.cole@example.com','2021-03-08',1,1,NULL),
(3,'Clara','Winstead','Derby','clara.winstead@example.com','2021-04-05',1,1,NULL),
(4,'Dominic','Hale','Exeter','dominic.hale@example.com','2021-04-28',1,0,NULL),
(5,'Elsie','Marlow','Bath',NULL,'2021-05-29',1,0,1),
(6,'Fergus','Noakes','York','fergus.noakes@example.com','2021-06-25',1,1,NULL),
(7,'Georgia','Platt','York','georgia.platt@example.com','2021-07-22',0,0,1),
(8,'Hamid','Sorel','Bath','hamid.sorel@example.com','2021-08-24',0,1,1),
(9,'Imogen','Vale','York','imogen.vale@example.com','2021-10-16',1,1,2),
(10,'Jasper','Linn','Norwich','jasper.linn@example.com','2021-11-09',0,1,3),
(11,'Katya','Orme','Norwich',NULL,'2021-11-27',0,0,NULL),
(12,'Lucas','Redfern','York','lucas.redfern@example.com','2022-01-17',0,1,NULL),
(13,'Miriam','Stowe','Exeter','miriam.stowe@example.com','2022-02-11',1,0,3),
(14,'Noel','Garside','York','noel.garside@example.com','2022-03-03',0,1,NULL),
(15,'Olive','Tarn','York','olive.tarn@example.com','2022-04-23',0,0,2),
(16,'Percy','Weller','Bath','percy.weller@example.com','2022-05-25',0,1,1),
(17,'Rita','Lomax','Exeter',NULL,'2022-06-17',1,0,3),
(18,'Saul','Everly','York','saul.everly@example.com','2022-07-09',1,1,NULL),
(19,'Thea','Brook','York','thea.brook@example.com','2022-08-23',0,1,2),
(20,'Ulric','Dane','York','ulric.dane@example.com','2022-09-24',0,1,NULL),
(21,'Vera','Holt','York','vera.holt@example.com','2022-10-12',1,0,3),
(22,'Wilf','Ansty','Norwich','wilf.ansty@example.com','2022-12-04',0,0,NULL);

CREATE TABLE funds (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  is_restricted BOOLEAN NOT NULL
);
INSERT INTO funds VALUES
(1,'General',0),
(2,'Food Bank',1),
(3,'Youth Work',1),
(4,'Emergency Relief',0),
(5,'Building Repairs',1);

CREATE TABLE fundraisers (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  is_volunteer BOOLEAN NOT NULL
);
INSERT INTO fundraisers VALUES
(1,'Maya Corbett',0),
(2,'Tom Ellery',1),
(3,'Zara Whitby',0),
(4,'Owen Pike',1),
(5,'Lila Frome',1);

CREATE TABLE campaigns (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  target_amount REAL,
  starts_on DATE,
  ends_on DATE,
  is_active BOOLEAN NOT NULL,
  fundraiser_id INTEGER REFERENCES fundraisers(id)
);
INSERT INTO campaigns VALUES
(1,'Spring Appeal',3000,'2023-03-01','2023-08-31',0,1),
(2,'Winter Warmth',5000,'2023-10-01','2024-02-29',0,3),
(3,'Big Walk',1500,'2024-03-01','2024-08-31',0,2),
(4,'Full Plates',8000,'2024-06-01',NULL,1,1),
(5,'Bright Futures',6500,'2024-11-01',NULL,1,4),
(6,'Roof Appeal',12000,'2025-06-01',NULL,1,NULL);

CREATE TABLE gifts (
  id INTEGER PRIMARY KEY,
  donor_id INTEGER NOT NULL REFERENCES donors(id),
  campaign_id INTEGER REFERENCES campaigns(id),
  fund_id INTEGER REFERENCES funds(id),
  amount REAL NOT NULL,
  received_on DATE,
  payment_method TEXT,
  gift_aid BOOLEAN NOT NULL,
  is_recurring BOOLEAN NOT NULL,
  is_anonymous BOOLEAN NOT NULL,
  thanked BOOLEAN NOT NULL
);
INSERT INTO gifts VALUES
(1,1,NULL,4,16,'2023-02-17','card',1,0,0,1),
(2,13,1,2,775,'2023-03-12','card',1,1,0,1),
(3,10,1,1,1925,'2023-04-01','bank transfer',0,1,0,1),
(4,5,NULL,3,1225,'2023-06-20','bank transfer',1,0,0,1),
(5,5,1,1,136,'2023-06-23','card',0,0,0,1),
(6,13,1,1,50,'2023-07-23','cheque',1,0,0,1),
(7,5,1,1,124,'2023-08-10','cheque',0,0,0,1),
(8,15,1,1,28,'2023-08-15','bank transfer',1,0,0,1),
(9,8,NULL,4,1900,'2023-09-19','cheque',1,0,0,1),
(10,7,NULL,3,178,'2023-10-01','card',1,0,1,1),
(11,8,NULL,2,172,'2023-10-06','card',1,0,1,0),
(12,3,NULL,1,1875,'2023-10-13','bank transfer',1,1,1,1),
(13,14,2,2,130,'2023-10-16','bank transfer',1,0,0,1),
(14,2,2,3,58,'2023-10-30','card',1,1,0,1),
(15,3,2,1,164,'2023-11-02','cheque',0,1,0,1),
(16,6,2,2,158,'2023-12-07','card',1,0,0,1),
(17,10,2,1,82,'2023-12-23','bank transfer',1,0,0,1),
(18,4,2,1,142,'2023-12-29','cheque',1,1,0,1),
(19,1,2,3,1150,'2023-12-31','bank transfer',0,0,1,1),
(20,9,NULL,2,96,'2024-01-13','card',1,0,1,1),
(21,13,2,1,1525,'2024-01-29','card',0,0,0,0),
(22,13,NULL,3,225,'2024-02-16','card',0,0,1,1),
(23,4,3,4,52,'2024-03-03','card',1,0,0,1),
(24,4,3,1,126,'2024-04-12','bank transfer',1,0,1,1),
(25,1,3,1,600,'2024-04-25','bank transfer',0,1,0,1),
(26,18,3,1,64,'2024-05-22','bank transfer',0,0,0,1),
(27,5,3,3,144,'2024-06-17','bank transfer',1,1,0,1),
(28,14,4,3,94,'2024-06-19','cheque',0,0,0,1),
(29,12,3,4,76,'2024-06-19','card',0,0,0,0),
(30,10,4,3,74,'2024-07-02','card',1,0,0,1),
(31,9,3,2,36,'2024-07-04','card',0,1,0,1),
(32,16,3,2,192,'2024-07-12','card',0,1,0,1),
(33,3,4,2,152,'2024-07-29','card',0,1,0,0),
(34,19,3,4,80,'2024-07-30','card',1,0,0,1),
(35,7,3,4,186,'2024-08-04','bank transfer',1,0,0,0),
(36,18,3,4,150,'2024-08-10','bank transfer',0,0,0,1),
(37,15,4,1,114,'2024-09-05','card',1,0,0,1),
(38,15,4,1,26,'2024-09-29','card',1,0,0,1),
(39,2,NULL,1,106,'2024-10-11','bank transfer',1,0,0,1),
(40,4,4,4,180,'2024-10-18','card',1,1,0,1),
(41,3,NULL,2,118,'2024-10-26','card',0,1,0,1),
(42,15,4,1,1650,'2024-12-21','cheque',1,0,0,1),
(43,7,4,2,174,'2024-12-26','cheque',1,1,0,0),
(44,3,4,1,1675,'2025-01-21','card',0,0,0,1),
(45,8,4,4,950,'2025-02-01','bank transfer',1,0,0,0),
(46,13,5,1,194,'2025-02-10','card',1,0,0,1),
(47,16,4,1,100,'2025-02-28','bank transfer',1,0,1,1),
(48,1,5,2,675,'2025-03-10','bank transfer',1,0,0,1),
(49,18,5,4,154,'2025-03-11','card',1,1,0,1),
(50,9,5,3,40,'2025-03-14','card',1,1,0,0),
(51,19,4,4,300,'2025-03-29','cash',1,0,0,0),
(52,2,4,2,134,'2025-03-31','card',0,1,0,0),
(53,16,4,1,1700,'2025-04-05','card',0,0,0,0),
(54,6,4,3,190,'2025-04-25','card',0,0,0,0),
(55,9,NULL,1,18,'2025-05-04','bank transfer',0,0,0,1),
(56,6,NULL,2,146,'2025-05-21','bank transfer',1,0,0,1),
(57,15,5,4,400,'2025-05-25','card',1,0,1,1),
(58,15,NULL,1,44,'2025-05-28','bank transfer',1,1,1,0),
(59,18,5,3,1300,'2025-05-28','bank transfer',1,0,0,1),
(60,12,4,1,475,'2025-05-29','card',1,1,0,1);

CREATE TABLE pledges (
  id INTEGER PRIMARY KEY,
  donor_id INTEGER NOT NULL REFERENCES donors(id),
  campaign_id INTEGER REFERENCES campaigns(id),
  amount REAL NOT NULL,
  due_on DATE,
  is_fulfilled BOOLEAN NOT NULL
);
INSERT INTO pledges VALUES
(1,17,4,2000,'2025-06-23',0),
(2,9,5,1100,'2025-07-28',1),
(3,9,6,350,'2025-06-09',0),
(4,6,4,2150,'2025-11-05',1),
(5,1,5,2100,'2024-08-07',1),
(6,6,6,1150,'2025-03-19',1),
(7,2,4,1050,'2025-07-27',1),
(8,6,6,650,'2025-10-20',1),
(9,8,5,1600,'2025-07-02',0),
(10,8,3,850,'2025-03-28',1),
(11,19,6,1300,'2025-03-16',1),
(12,5,4,700,'2025-07-14',0),
(13,10,3,450,'2025-03-30',0),
(14,19,4,1250,'2025-11-26',0);

CREATE VIEW campaign_progress AS
SELECT c.id AS campaign_id, c.name AS campaign_name, c.target_amount,
       SUM(g.amount) AS amount_raised,
       100.0 * SUM(g.amount) / c.target_amount AS percent_of_target
FROM campaigns c JOIN gifts g ON g.campaign_id = c.id
GROUP BY c.id, c.name, c.target_amount;
