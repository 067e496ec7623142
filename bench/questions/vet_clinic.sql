CREATE TABLE species (
  species_id INTEGER PRIMARY KEY,
  species_name TEXT NOT NULL
);
INSERT INTO species VALUES
(1,'Dog'),
(2,'Cat'),
(3,'Rabbit'),
(4,'Guinea pig'),
(5,'Ferret');

CREATE TABLE coat_colour (
  colour_id INTEGER PRIMARY KEY,
  colour_name TEXT NOT NULL
);
INSERT INTO coat_colour VALUES
(1,'Black'),
(2,'White'),
(3,'Brown'),
(4,'Grey'),
(5,'Ginger');

CREATE TABLE visit_type (
  visit_type_id INTEGER PRIMARY KEY,
  description TEXT NOT NULL
);
INSERT INTO visit_type VALUES
(1,'Check-up'),
(2,'Vaccination'),
(3,'Dental'),
(4,'Surgery'),
(5,'Emergency'),
(6,'Physiotherapy');

CREATE TABLE payment_method (
  method_id INTEGER PRIMARY KEY,
  label TEXT NOT NULL
);
INSERT INTO payment_method VALUES
(1,'Card'),
(2,'Cash'),
(3,'Insurance'),
(4,'Bank transfer');

CREATE TABLE owner (
  owner_id INTEGER PRIMARY KEY,
  first_name TEXT,
  last_name TEXT,
  town TEXT,
  email TEXT,
  registered_on DATE
);
INSERT INTO owner VALUES
(1,'Ada','Dunmere','Harrowgate',NULL,'2021-04-14'),
(2,'Bram','Elsworth','Millbrook',NULL,'2021-01-21'),
(3,'Cleo','Fenlow','Eastwick','cleo@example.org','2021-10-02'),
(4,'Dev','Garrow','Millbrook','dev@example.org','2021-01-23'),
(5,'Elin','Hollin','Millbrook','elin@example.org','2022-01-03'),
(6,'Farid','Iverly','Stonely','farid@example.org','2021-06-07'),
(7,'Greta','Jessop','Millbrook','greta@example.org','2021-12-02'),
(8,'Hugo','Kestrin','Millbrook','hugo@example.org','2022-11-13'),
(9,'Ines','Larkby','Eastwick',NULL,'2021-06-03'),
(10,'Jonas','Marlin','Eastwick','jonas@example.org','2021-11-24'),
(11,'Kira','Norrell','Harrowgate',NULL,'2022-06-11'),
(12,'Leon','Oakden','Harrowgate',NULL,'2021-07-31'),
(13,'Mina','Penhale','Eastwick','mina@example.org','2021-02-02'),
(14,'Noel','Quarrie','Harrowgate','noel@example.org','2022-10-01'),
(15,'Orla','Rudkin','Eastwick',NULL,'2022-03-20'),
(16,'Pavel','Selwick','Eastwick',NULL,'2022-11-15'),
(17,'Quinn','Thorley','Eastwick','quinn@example.org','2021-03-07');

CREATE TABLE vet (
  vet_id INTEGER PRIMARY KEY,
  full_name TEXT,
  hired_on DATE,
  is_locum BOOLEAN
);
INSERT INTO vet VALUES
(1,'Nadia Frostwick','2022-11-30',0),
(2,'Callum Reeve','2022-04-03',0),
(3,'Priya Tolland','2022-03-17',0),
(4,'Marek Sandling','2022-07-17',1),
(5,'Edith Lorne','2021-09-14',0),
(6,'Tobias Wren','2022-07-09',1);

CREATE TABLE pet (
  pet_id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  species_id INTEGER REFERENCES species(species_id),
  colour_id INTEGER REFERENCES coat_colour(colour_id),
  owner_id INTEGER REFERENCES owner(owner_id),
  sex TEXT,
  birth_date DATE,
  weight_kg REAL,
  is_neutered BOOLEAN,
  microchip_no TEXT
);
INSERT INTO pet VALUES
(1,'Biscuit',1,1,8,'F','2022-10-30',13.56,1,'CH976363'),
(2,'Mochi',2,1,5,'M','2022-08-29',6.56,1,'CH126681'),
(3,'Pepper',1,4,7,'M','2022-03-25',25.9,1,NULL),
(4,'Waffles',2,3,7,'M','2021-07-10',5.76,1,'CH879245'),
(5,'Juno',2,5,7,'M','2021-11-07',6.88,1,'CH629828'),
(6,'Otis',3,4,13,'M','2022-01-11',2.41,0,NULL),
(7,'Clover',2,1,9,'F','2022-05-17',4.61,1,'CH989508'),
(8,'Nimbus',2,4,3,'M','2021-07-24',6.37,1,'CH638728'),
(9,'Pickle',3,3,5,'M','2022-01-28',2.64,0,'CH876474'),
(10,'Bramble',1,5,1,'F','2022-08-07',39.88,1,'CH952860'),
(11,'Ziggy',1,5,13,'F',NULL,14.27,1,NULL),
(12,'Maple',1,5,14,'M',NULL,37.25,1,'CH890778'),
(13,'Tofu',1,1,3,'M','2021-06-21',24.99,1,'CH386171'),
(14,'Rocket',1,3,NULL,'F','2021-12-18',12.77,1,'CH865620'),
(15,'Willow',1,5,1,'F',NULL,40.56,1,'CH630903'),
(16,'Basil',2,2,11,'F','2021-08-17',2.64,0,'CH942410'),
(17,'Pudding',2,1,3,'M',NULL,2.84,0,'CH412349'),
(18,'Scout',1,3,9,'M','2022-08-28',40.64,1,'CH279848'),
(19,'Marble',3,5,7,'M','2021-07-30',2.79,1,NULL),
(20,'Fig',2,3,1,'F',NULL,3.4,1,'CH690705'),
(21,'Hazel',1,2,2,'F','2022-12-05',33.65,1,'CH168495'),
(22,'Noodle',1,2,9,'F','2022-09-07',15.19,1,'CH219446'),
(23,'Comet',3,5,12,'M','2022-08-17',1.21,1,'CH176748'),
(24,'Dumpling',4,2,6,'F','2021-03-20',0.76,1,'CH379680'),
(25,'Sprout',1,5,8,'M','2021-02-16',6.45,0,'CH196136'),
(26,'Banjo',3,1,13,'F',NULL,1.33,1,'CH880147'),
(27,'Olive',2,4,9,'F','2022-07-18',4.65,1,'CH783724'),
(28,'Truffle',1,3,6,'F',NULL,38.88,0,NULL),
(29,'Pixel',1,5,15,'F','2022-11-09',12.6,1,NULL),
(30,'Gizmo',1,NULL,13,'F','2021-08-21',17.04,1,'CH432120');

CREATE TABLE visit (
  visit_id INTEGER PRIMARY KEY,
  pet_id INTEGER REFERENCES pet(pet_id),
  vet_id INTEGER REFERENCES vet(vet_id),
  visit_type_id INTEGER REFERENCES visit_type(visit_type_id),
  method_id INTEGER REFERENCES payment_method(method_id),
  visit_date DATE,
  duration_min INTEGER,
  fee REAL,
  notes TEXT
);
INSERT INTO visit VALUES
(1,12,3,2,3,'2024-06-11',15,141.63,'Slight limp on left leg'),
(2,2,4,2,2,'2023-03-27',15,205.38,'Diet advice given'),
(3,18,3,1,1,'2023-09-04',25,100.5,NULL),
(4,26,2,4,1,'2023-08-06',40,249.38,'Diet advice given'),
(5,3,3,1,1,'2024-07-26',10,101.99,'Diet advice given'),
(6,1,1,2,4,'2023-09-24',15,85.93,'Ear infection suspected'),
(7,5,1,4,3,'2024-04-02',60,283.61,'Skin infection treated'),
(8,3,4,5,2,'2023-10-18',30,489.01,NULL),
(9,20,1,5,1,'2025-01-11',45,178.19,'Recovering well'),
(10,6,2,1,3,'2023-11-28',10,39.29,'Nervous when handled'),
(11,6,2,3,1,'2024-08-08',50,115.45,NULL),
(12,14,1,2,1,'2025-06-21',30,89.83,'Skin infection treated'),
(13,13,2,2,3,'2023-11-09',15,127.41,'Nervous when handled'),
(14,8,2,1,3,'2024-02-19',20,94.59,'Diet advice given'),
(15,19,5,5,3,'2025-02-02',45,390.13,NULL),
(16,1,2,1,2,'2024-02-11',20,93.47,'Slight limp on left leg'),
(17,16,1,2,4,'2024-02-26',30,105.55,'Skin infection treated'),
(18,12,1,1,2,'2023-04-11',30,61.69,NULL),
(19,11,1,1,2,'2024-12-08',10,60.14,NULL),
(20,6,1,2,1,'2023-10-03',10,71.23,'Diet advice given'),
(21,11,2,1,3,'2024-10-30',30,50.23,'Diet advice given'),
(22,9,2,2,1,'2025-06-06',30,109.45,NULL),
(23,16,3,5,NULL,'2025-06-08',90,300.97,'Skin infection treated'),
(24,4,4,5,1,'2023-06-19',90,316.34,NULL),
(25,5,2,5,1,'2025-01-02',75,285.41,NULL),
(26,19,1,3,NULL,'2023-08-22',50,162.31,'Slight limp on left leg'),
(27,1,1,1,2,'2023-08-10',10,67.08,'Diet advice given'),
(28,25,3,2,1,'2023-05-01',30,163.9,NULL),
(29,4,2,3,1,'2023-08-26',30,274.53,'Skin infection treated'),
(30,9,1,5,3,'2024-08-30',30,491.06,NULL),
(31,22,1,3,2,'2025-05-18',60,154.62,NULL),
(32,25,4,2,3,'2023-02-01',10,118.09,'Nervous when handled'),
(33,15,2,2,1,'2025-05-10',20,195.91,'Slight limp on left leg'),
(34,13,4,3,1,'2023-05-01',50,110.48,'Slight limp on left leg'),
(35,1,3,3,3,'2024-11-09',50,177.68,NULL),
(36,5,3,5,NULL,'2025-03-17',90,215.73,'Skin infection treated'),
(37,14,3,1,4,'2024-07-14',25,70.36,'Nervous when handled'),
(38,10,5,5,1,'2024-09-17',30,244.34,NULL),
(39,26,1,4,NULL,'2024-10-14',40,393.71,'Diet advice given'),
(40,8,1,3,1,'2023-02-03',50,239.46,'Skin infection treated'),
(41,25,5,2,1,'2023-04-03',20,180.06,NULL),
(42,24,2,2,3,'2023-05-14',20,179.19,'Slight limp on left leg'),
(43,6,1,4,3,'2023-07-30',80,396.91,'Diet advice given'),
(44,25,3,1,1,'2024-04-04',30,104.1,'Nervous when handled'),
(45,15,3,1,2,'2025-05-01',20,85.74,NULL),
(46,13,2,1,1,'2023-03-08',10,52.54,'Nervous when handled'),
(47,10,1,2,1,'2025-02-05',30,135.16,NULL),
(48,7,5,1,1,'2023-03-12',25,103.46,'Skin infection treated'),
(49,8,5,3,4,'2023-03-22',60,270.31,NULL),
(50,12,3,2,4,'2024-12-20',30,172.0,'Recovering well'),
(51,22,3,1,1,'2023-12-15',30,68.07,NULL),
(52,18,1,1,NULL,'2025-02-23',25,100.44,NULL),
(53,3,5,2,3,'2023-07-29',20,70.02,'Diet advice given'),
(54,2,4,2,3,'2025-05-08',15,136.72,NULL),
(55,8,5,2,2,'2023-08-14',15,149.71,'Ear infection suspected'),
(56,18,2,1,4,'2024-05-08',10,91.05,'Recovering well'),
(57,1,3,2,3,'2024-05-13',10,120.56,'Diet advice given'),
(58,15,2,5,1,'2023-01-07',45,510.2,'Nervous when handled'),
(59,1,2,3,3,'2025-02-03',40,308.43,'Diet advice given'),
(60,14,1,4,1,'2024-06-14',100,300.83,NULL);
