CREATE TABLE make (
  make_id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  country TEXT
);
INSERT INTO make VALUES
(1,'Ford','USA'),
(2,'Toyota','Japan'),
(3,'Volkswagen','Germany'),
(4,'Honda','Japan'),
(5,'Renault','France'),
(6,'BMW','Germany'),
(7,'Fiat','Italy');

CREATE TABLE fuel_type (
  fuel_type_id INTEGER PRIMARY KEY,
  label TEXT NOT NULL
);
INSERT INTO fuel_type VALUES
(1,'Petrol'),
(2,'Diesel'),
(3,'Hybrid'),
(4,'Electric');

CREATE TABLE job_type (
  job_type_id INTEGER PRIMARY KEY,
  label TEXT NOT NULL
);
INSERT INTO job_type VALUES
(1,'Service'),
(2,'Brakes'),
(3,'Tyres'),
(4,'Bodywork'),
(5,'Diagnostics'),
(6,'Air conditioning');

CREATE TABLE job_status (
  status_id INTEGER PRIMARY KEY,
  label TEXT NOT NULL
);
INSERT INTO job_status VALUES
(1,'Booked'),
(2,'In progress'),
(3,'Waiting for parts'),
(4,'Completed'),
(5,'Cancelled');

CREATE TABLE customer (
  customer_id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  account_number INTEGER UNIQUE,
  town TEXT,
  phone_number TEXT,
  customer_since DATE
);
INSERT INTO customer VALUES
(1,'Alma Trevick',50460,'Brayford','07700 900614','2023-02-10'),
(2,'Boris Kettle',50786,'Brayford','07700 900534','2022-10-04'),
(3,'Cerys Dunmow',50137,'Brayford','07700 900606','2023-03-03'),
(4,'Dev Anand-Lowe',50260,'Denholt','07700 900660','2021-04-13'),
(5,'Edith Sparrow',50808,'Brayford',NULL,'2021-05-31'),
(6,'Farid Oakes',50217,'Brayford','07700 900577','2021-07-11'),
(7,'Greta Moyle',50462,'Ashcombe',NULL,'2021-07-26'),
(8,'Hugo Penhale',50551,'Denholt','07700 900166','2021-07-25'),
(9,'Isla Brandt',50105,'Colwick','07700 900903','2023-06-17'),
(10,'Jonas Wick',50249,'Ashcombe','07700 900712','2021-12-26'),
(11,'Keira Stobart',50638,'Brayford','07700 900902','2023-06-18'),
(12,'Lionel Ashby',50807,'Denholt','07700 900213','2021-04-04'),
(13,'Mina Corrow',50200,'Brayford','07700 900959','2023-07-29'),
(14,'Nolan Frith',50737,'Brayford','07700 900550','2021-07-03'),
(15,'Orla Pask',50937,'Ashcombe',NULL,'2021-04-23'),
(16,'Pavel Rudge',50110,'Denholt','07700 900409','2021-09-07'),
(17,'Rhea Tolland',50208,'Denholt','07700 900627','2023-02-21'),
(18,'Simon Yelland',50350,'Brayford','07700 900445','2021-01-10');

CREATE TABLE mechanic (
  mechanic_id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  badge_number INTEGER UNIQUE,
  hourly_rate REAL,
  number_of_certificates INTEGER,
  hired_on DATE,
  supervisor_id INTEGER REFERENCES mechanic(mechanic_id)
);
INSERT INTO mechanic VALUES
(1,'Walt Garrow',417,62,7,'2021-02-01',NULL),
(2,'Tess Ibbot',233,58,9,'2021-06-14',1),
(3,'Omar Quill',871,49,4,'2022-03-07',1),
(4,'Yara Fenn',652,51,5,'2022-10-03',2),
(5,'Colm Huxley',308,44,2,'2023-04-17',2),
(6,'Bea Norcott',945,41,3,'2023-09-11',2),
(7,'Ravi Stroud',126,32,0,'2025-05-06',3);

CREATE TABLE vehicle (
  vehicle_id INTEGER PRIMARY KEY,
  registration TEXT NOT NULL UNIQUE,
  make_id INTEGER REFERENCES make(make_id),
  model TEXT,
  fuel_type_id INTEGER REFERENCES fuel_type(fuel_type_id),
  colour TEXT,
  model_year INTEGER,
  mileage INTEGER,
  number_of_doors INTEGER,
  seat_count INTEGER,
  num_previous_owners INTEGER,
  customer_id INTEGER REFERENCES customer(customer_id)
);
INSERT INTO vehicle VALUES
(1,'HL37KVR',3,'Touran',4,'Red',2018,79151,3,5,1,9),
(2,'BG34HWV',1,'Kuga',2,'Blue',2012,75599,5,5,2,1),
(3,'KG33DMV',1,'Focus',1,'Black',2018,88993,5,4,0,10),
(4,'DR29WDV',3,'Golf',1,'Red',2019,49625,5,7,2,8),
(5,'PM31TPH',4,'Jazz',3,'Silver',2014,86403,3,7,1,15),
(6,'LN32VLW',5,'Clio',4,'Silver',2017,70345,5,5,2,14),
(7,'HV13TRN',2,'Corolla',3,'Red',2021,113450,5,4,2,NULL),
(8,'TP32GDK',2,'Corolla',3,'Silver',2013,121257,3,5,2,8),
(9,'WF47NVM',6,'X3',2,'Black',2012,35417,4,5,2,14),
(10,'MW29GDK',1,'Transit',1,'Red',2015,78596,4,5,0,5),
(11,'TV37WRK',5,'Megane',1,'White',2014,147268,5,7,1,15),
(12,'MR36BLF',6,'X3',1,'White',2011,111378,5,5,0,16),
(13,'HG34RHN',2,'Corolla',3,'Black',2012,123958,5,7,2,8),
(14,'KD13GLT',2,'Corolla',3,'Red',2015,33493,5,5,2,7),
(15,'HR36LTV',5,'Megane',1,'Black',2019,144456,3,7,0,2),
(16,'FM16HRG',1,'Transit',2,'Black',2012,12218,4,7,1,1),
(17,'WH56PVR',1,'Kuga',2,'Silver',2010,17953,5,4,1,14),
(18,'FL67MDH',4,'Civic',3,'White',2016,81297,5,5,1,4),
(19,'LV41DTL',3,'Touran',2,'Blue',2019,49477,4,5,0,12),
(20,'KR47NTW',3,'Golf',1,'Red',2017,96393,5,5,2,14),
(21,'GP51DWV',3,'Golf',4,'Silver',2016,138869,5,7,2,11),
(22,'GR17TVD',5,'Clio',4,'Blue',2019,133689,5,4,3,5),
(23,'PR51FMD',6,'X3',2,'Red',2019,12403,5,5,2,13),
(24,'MW45HLR',3,'Golf',1,'Blue',2010,15881,4,4,2,6),
(25,'RG65WPN',2,'Corolla',3,'Silver',2012,35269,5,4,2,10),
(26,'KH22RNW',1,'Kuga',1,'Black',2019,120517,4,4,2,9),
(27,'KB13KRM',1,'Transit',2,'Black',2016,130803,4,7,1,4);

CREATE TABLE job (
  job_number INTEGER PRIMARY KEY,
  vehicle_id INTEGER NOT NULL REFERENCES vehicle(vehicle_id),
  job_type_id INTEGER REFERENCES job_type(job_type_id),
  status_id INTEGER REFERENCES job_status(status_id),
  mechanic_id INTEGER REFERENCES mechanic(mechanic_id),
  bay_number INTEGER,
  booked_on DATE,
  completed_on DATE,
  labour_hours REAL,
  parts_count INTEGER,
  total_cost REAL
);
INSERT INTO job VALUES
(7001,22,1,4,2,2,'2024-01-12','2024-01-18',0.5,0,40.0),
(7002,23,5,4,6,2,'2024-01-16','2024-01-23',2.5,8,270.0),
(7003,3,3,4,5,4,'2024-01-18','2024-01-18',7.0,5,535.0),
(7004,14,4,4,3,3,'2024-02-02','2024-02-09',0.5,9,137.0),
(7005,9,2,4,3,2,'2024-02-04','2024-02-08',4.5,5,390.0),
(7006,8,1,4,5,2,'2024-03-01','2024-03-07',0.5,9,402.0),
(7007,18,2,4,2,1,'2024-03-08','2024-03-10',4.0,8,420.0),
(7008,17,3,4,4,4,'2024-03-10','2024-03-16',4.5,2,290.0),
(7009,22,2,4,4,2,'2024-03-10','2024-03-17',6.0,3,422.0),
(7010,9,1,4,5,4,'2024-03-14','2024-03-20',3.0,5,394.0),
(7011,10,2,4,3,2,'2024-03-19','2024-03-27',6.5,0,342.0),
(7012,18,4,4,5,4,'2024-05-01','2024-05-08',4.5,4,368.0),
(7013,21,2,4,2,1,'2024-05-03','2024-05-06',2.0,5,184.0),
(7014,19,1,4,3,4,'2024-05-14','2024-05-20',8.0,3,543.0),
(7015,8,1,5,2,2,'2024-05-28',NULL,NULL,NULL,NULL),
(7016,1,2,4,4,3,'2024-06-07','2024-06-09',3.5,8,548.0),
(7017,23,1,5,2,2,'2024-06-16',NULL,NULL,NULL,NULL),
(7018,23,1,4,4,1,'2024-06-19','2024-06-19',7.5,0,388.0),
(7019,15,1,4,4,4,'2024-06-20','2024-06-29',8.0,2,522.0),
(7020,7,2,4,3,1,'2024-07-08','2024-07-14',7.0,2,422.0),
(7021,13,5,4,3,3,'2024-07-14','2024-07-15',2.0,2,169.0),
(7022,18,3,5,2,2,'2024-07-15',NULL,NULL,NULL,NULL),
(7023,12,5,5,4,1,'2024-08-10',NULL,NULL,NULL,NULL),
(7024,22,4,4,2,4,'2024-08-18','2024-08-27',6.0,7,714.0),
(7025,8,1,4,3,3,'2024-08-21','2024-08-22',2.5,3,296.0),
(7026,10,3,4,3,4,'2024-08-26','2024-08-31',7.0,3,412.0),
(7027,2,5,4,1,3,'2024-09-07','2024-09-11',7.5,6,487.0),
(7028,3,1,4,4,1,'2024-09-20','2024-09-28',5.0,2,375.0),
(7029,16,2,4,6,2,'2024-10-17','2024-10-19',3.0,5,418.0),
(7030,8,1,4,5,4,'2024-10-29','2024-11-03',2.0,1,137.0),
(7031,1,2,4,6,3,'2024-11-16','2024-11-22',6.0,3,438.0),
(7032,1,1,4,3,1,'2024-11-20','2024-11-28',1.0,3,147.0),
(7033,22,2,4,3,1,'2024-11-27','2024-12-04',4.0,0,208.0),
(7034,18,1,4,2,1,'2024-12-01','2024-12-10',2.5,5,350.0),
(7035,3,2,4,6,4,'2024-12-23','2024-12-23',8.0,9,773.0),
(7036,7,1,4,4,4,'2025-01-01','2025-01-01',1.0,5,167.0),
(7037,13,1,4,5,4,'2025-01-05','2025-01-13',8.0,4,458.0),
(7038,23,2,4,2,1,'2025-01-11','2025-01-14',3.0,3,299.0),
(7039,8,2,4,2,1,'2025-01-17','2025-01-23',7.0,3,483.0),
(7040,21,1,4,3,4,'2025-01-31','2025-02-04',2.0,0,122.0),
(7041,14,3,4,4,1,'2025-02-05','2025-02-13',1.0,2,174.0),
(7042,5,2,4,3,4,'2025-02-25','2025-03-06',4.5,9,379.0),
(7043,19,6,4,2,3,'2025-03-11','2025-03-20',2.0,7,402.0),
(7044,7,2,4,2,1,'2025-03-22','2025-03-27',7.0,7,570.0),
(7045,3,1,2,2,3,'2025-03-26',NULL,5.5,7,608.0),
(7046,16,1,3,2,3,'2025-03-29',NULL,8.0,5,458.0),
(7047,9,1,2,3,4,'2025-04-01',NULL,5.0,1,291.0),
(7048,2,1,2,1,3,'2025-04-02',NULL,8.0,2,466.0),
(7049,20,5,1,NULL,2,'2025-04-21',NULL,NULL,NULL,NULL),
(7050,10,1,3,3,3,'2025-04-21',NULL,5.0,1,306.0),
(7051,6,5,4,3,3,'2025-04-29','2025-05-08',2.5,4,196.0),
(7052,2,2,4,4,2,'2025-04-30','2025-05-07',4.0,2,330.0),
(7053,22,1,4,3,4,'2025-05-09','2025-05-14',1.5,1,94.0),
(7054,22,5,1,NULL,3,'2025-05-15',NULL,NULL,NULL,NULL),
(7055,20,1,4,4,2,'2025-05-27','2025-06-05',4.5,7,654.0),
(7056,1,5,3,3,1,'2025-06-09',NULL,6.5,9,798.0),
(7057,4,5,3,3,1,'2025-06-11',NULL,6.5,6,421.0),
(7058,5,2,3,3,2,'2025-06-12',NULL,1.5,2,161.0);
