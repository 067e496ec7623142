CREATE TABLE membership_plans (
  plan_id INTEGER PRIMARY KEY,
  plan_name TEXT,
  monthly_fee REAL
);
INSERT INTO membership_plans VALUES
(1,'Basic',24),
(2,'Premium',55),
(3,'Student',18),
(4,'Off-Peak',20),
(5,'Corporate',40);

CREATE TABLE class_types (
  type_id INTEGER PRIMARY KEY,
  type_name TEXT
);
INSERT INTO class_types VALUES
(1,'Yoga'),
(2,'Cardio'),
(3,'Strength'),
(4,'Swimming');

CREATE TABLE booking_statuses (
  status_id INTEGER PRIMARY KEY,
  status_name TEXT
);
INSERT INTO booking_statuses VALUES
(1,'Attended'),
(2,'Cancelled'),
(3,'No-show');

CREATE TABLE trainers (
  trainer_id INTEGER PRIMARY KEY,
  name TEXT,
  hourly_rate REAL,
  hire_date DATE,
  is_full_time BOOLEAN
);
INSERT INTO trainers VALUES
(1,'Carla Voss',42,'2021-03-01',1),
(2,'Idris Maple',38,'2021-11-15',1),
(3,'Jun Takeda',45,'2022-06-06',0),
(4,'Freya Lomas',33,'2023-02-20',1),
(5,'Marco Bellin',36,'2023-09-04',0),
(6,'Tanya Rusk',29,'2025-01-13',0);

CREATE TABLE members (
  member_id INTEGER PRIMARY KEY,
  first_name TEXT,
  last_name TEXT,
  email TEXT,
  age INTEGER,
  town TEXT,
  plan_id INTEGER REFERENCES membership_plans(plan_id),
  join_date DATE,
  is_active BOOLEAN
);
INSERT INTO members VALUES
(1,'Alba','Renner','alba.renner@example.com',24,'Ashford',2,'2021-04-09',1),
(2,'Bram','Tolley','bram.tolley@example.com',41,'Ashford',1,'2021-04-29',0),
(3,'Cleo','Marwick','cleo.marwick@example.com',58,'Ashford',2,'2023-05-07',1),
(4,'Dev','Anstey',NULL,28,'Dover',1,'2021-09-11',0),
(5,'Edie','Korran','edie.korran@example.com',45,'Dover',4,'2023-03-24',1),
(6,'Finn','Halbrook','finn.halbrook@example.com',62,'Dover',4,'2021-09-30',1),
(7,'Gita','Lowry',NULL,32,'Ashford',3,'2022-09-24',1),
(8,'Hugo','Prewitt','hugo.prewitt@example.com',49,'Ashford',2,'2022-01-20',1),
(9,'Isla','Denholm','isla.denholm@example.com',19,'Ashford',3,'2021-05-03',1),
(10,'Jonas','Whitlow','jonas.whitlow@example.com',36,'Dover',2,'2022-10-06',1),
(11,'Kira','Osgood','kira.osgood@example.com',53,'Ashford',2,'2022-05-24',0),
(12,'Leon','Farrant','leon.farrant@example.com',23,'Ashford',3,'2022-09-07',1),
(13,'Mina','Sarratt','mina.sarratt@example.com',40,'Hythe',2,'2022-08-13',1),
(14,'Noel','Birtles',NULL,57,'Dover',1,'2021-12-04',0),
(15,'Orla','Kesteven',NULL,27,'Dover',2,'2021-03-22',0),
(16,'Pavel','Rudge',NULL,44,'Dover',1,'2022-10-05',1),
(17,'Rhea','Colvane','rhea.colvane@example.com',61,'Dover',4,'2023-07-24',1),
(18,'Sami','Thackray',NULL,31,'Ashford',2,'2021-05-14',1),
(19,'Tess','Ingleby','tess.ingleby@example.com',48,'Hythe',2,'2024-12-14',0),
(20,'Umar','Blakeney','umar.blakeney@example.com',65,'Dover',4,'2024-06-26',1),
(21,'Vera','Stroud','vera.stroud@example.com',35,'Ashford',1,'2024-02-29',1),
(22,'Wes','Hartigan','wes.hartigan@example.com',52,'Ashford',1,'2025-01-13',1),
(23,'Yara','Mellish','yara.mellish@example.com',22,'Deal',NULL,'2024-09-11',1),
(24,'Zach','Dunmore','zach.dunmore@example.com',39,'Dover',2,'2024-03-11',0);

CREATE TABLE classes (
  class_id INTEGER PRIMARY KEY,
  class_name TEXT,
  type_id INTEGER REFERENCES class_types(type_id),
  trainer_id INTEGER REFERENCES trainers(trainer_id),
  weekday TEXT,
  duration_minutes INTEGER,
  capacity INTEGER,
  price REAL
);
INSERT INTO classes VALUES
(1,'Sunrise Flow',1,3,'Monday',60,18,9),
(2,'Deep Stretch',1,3,'Thursday',75,14,11),
(3,'Power Yoga',1,1,'Saturday',50,20,10),
(4,'Spin Express',2,2,'Monday',30,24,7),
(5,'Hill Climb',2,2,'Wednesday',45,22,8.5),
(6,'Barbell Basics',3,1,'Tuesday',55,10,14),
(7,'Kettlebell Club',3,4,'Friday',40,12,12),
(8,'Total Body',3,1,'Monday',45,16,9.5),
(9,'Aqua Fit',4,5,'Wednesday',45,15,6.5),
(10,'Lane Drills',4,5,'Saturday',90,8,15),
(11,'Boxing Circuit',2,1,'Friday',50,26,10.5),
(12,'Evening Yoga',1,NULL,'Sunday',65,17,8);

CREATE TABLE bookings (
  booking_id INTEGER PRIMARY KEY,
  member_id INTEGER REFERENCES members(member_id),
  class_id INTEGER REFERENCES classes(class_id),
  booking_date DATE,
  status_id INTEGER REFERENCES booking_statuses(status_id),
  amount_paid REAL,
  rating INTEGER
);
INSERT INTO bookings VALUES
(1,5,6,'2024-01-03',1,14,4),
(2,3,3,'2024-01-07',2,0,NULL),
(3,5,8,'2024-01-28',1,9.5,4),
(4,16,1,'2024-02-12',1,9,4),
(5,15,5,'2024-03-05',3,8.5,NULL),
(6,10,1,'2024-03-15',1,9,2),
(7,9,5,'2024-03-18',1,8.5,NULL),
(8,17,4,'2024-03-18',1,7,5),
(9,1,10,'2024-03-31',1,15,5),
(10,9,6,'2024-04-03',2,0,NULL),
(11,6,4,'2024-04-28',1,7,5),
(12,17,4,'2024-04-28',1,7,5),
(13,7,10,'2024-04-29',1,15,4),
(14,8,3,'2024-05-14',3,10,NULL),
(15,12,9,'2024-05-22',1,6.5,2),
(16,16,4,'2024-05-24',1,7,5),
(17,12,5,'2024-06-12',2,0,NULL),
(18,12,1,'2024-07-02',1,9,2),
(19,7,4,'2024-07-08',1,7,4),
(20,21,1,'2024-07-13',3,9,NULL),
(21,12,10,'2024-07-19',1,15,NULL),
(22,13,10,'2024-07-22',1,15,4),
(23,14,10,'2024-07-23',2,0,NULL),
(24,3,10,'2024-07-31',2,0,NULL),
(25,15,4,'2024-08-02',1,7,5),
(26,5,1,'2024-08-21',1,9,5),
(27,5,7,'2024-09-05',3,12,NULL),
(28,12,2,'2024-09-20',1,11,NULL),
(29,4,6,'2024-09-30',1,14,4),
(30,7,3,'2024-10-08',1,10,4),
(31,17,3,'2024-10-13',2,0,NULL),
(32,9,6,'2024-10-16',2,0,NULL),
(33,5,1,'2024-10-28',2,0,NULL),
(34,15,8,'2024-11-08',2,0,NULL),
(35,17,2,'2024-11-12',1,11,5),
(36,15,10,'2024-12-01',1,15,NULL),
(37,5,2,'2024-12-03',1,11,4),
(38,4,6,'2024-12-12',1,14,4),
(39,17,6,'2024-12-14',3,14,NULL),
(40,4,6,'2024-12-15',1,14,3),
(41,2,10,'2024-12-19',1,15,5),
(42,1,10,'2024-12-27',1,15,4),
(43,17,7,'2025-01-01',1,12,5),
(44,17,6,'2025-01-07',3,14,NULL),
(45,17,3,'2025-01-08',1,10,5),
(46,7,5,'2025-01-09',1,8.5,NULL),
(47,15,4,'2025-01-14',1,7,5),
(48,3,3,'2025-01-14',1,10,2),
(49,5,9,'2025-01-15',2,0,NULL),
(50,5,4,'2025-01-21',1,7,4),
(51,4,4,'2025-01-25',3,7,NULL),
(52,6,8,'2025-01-27',1,9.5,3),
(53,17,4,'2025-02-13',2,0,NULL),
(54,14,3,'2025-02-20',2,0,NULL),
(55,11,1,'2025-02-21',2,0,NULL),
(56,1,4,'2025-02-26',3,7,NULL),
(57,15,9,'2025-03-03',1,6.5,4),
(58,20,4,'2025-03-14',1,7,2),
(59,8,1,'2025-03-18',1,9,4),
(60,6,4,'2025-03-23',1,7,4);
