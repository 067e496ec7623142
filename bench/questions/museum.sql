CREATE TABLE institutions (
  id INTEGER PRIMARY KEY,
  name TEXT,
  city TEXT,
  country TEXT
);
INSERT INTO institutions VALUES
(1,'Harwick Museum','Norwich','England'),
(2,'Valmont Institute','Lyon','France'),
(3,'Elbrand Kunsthaus','Hamburg','Germany'),
(4,'Corrie Trust','Perth','Scotland'),
(5,'Tessaro Foundation','Turin','Italy'),
(6,'Mardle House','Exeter','England'),
(7,'Aubrac Collection','Nantes','France');

CREATE TABLE galleries (
  id INTEGER PRIMARY KEY,
  name TEXT,
  wing TEXT,
  floor INTEGER,
  area_sqm INTEGER
);
INSERT INTO galleries VALUES
(1,'Long Gallery','East',1,340),
(2,'Lantern Room','East',2,120),
(3,'Marble Hall','West',0,410),
(4,'Print Room','West',2,85),
(5,'Garden Court','North',0,260),
(6,'Attic Studio','North',3,70);

CREATE TABLE makers (
  id INTEGER PRIMARY KEY,
  name TEXT,
  nationality TEXT,
  birth_year INTEGER
);
INSERT INTO makers VALUES
(1,'Elin Sandvik','Norwegian',1861),
(2,'Matteo Corvelli','Italian',1794),
(3,'Odile Marchais','French',1878),
(4,'Haruo Senda','Japanese',1902),
(5,'Griet Vanloo','Dutch',1822),
(6,'Lucien Dorat','French',1840),
(7,'Pia Albrizi','Italian',1931),
(8,'Willem Oster','Dutch',1889),
(9,'Aya Morikane','Japanese',1954),
(10,'Remy Faucel','French',1915),
(11,'Sunniva Holt','Norwegian',1947),
(12,'Carlo Benetto','Italian',NULL);

CREATE TABLE objects (
  id INTEGER PRIMARY KEY,
  title TEXT,
  category TEXT,
  maker_id INTEGER REFERENCES makers(id),
  gallery_id INTEGER REFERENCES galleries(id),
  year_made INTEGER,
  acquired_on DATE,
  insured_value INTEGER,
  condition TEXT
);
INSERT INTO objects VALUES
(1,'Harbour at Dusk','Painting',1,NULL,1906,'2022-07-08',88000,'Fair'),
(2,'Portrait of a Weaver','Painting',2,NULL,1841,'2021-01-24',218000,'Good'),
(3,'Blue Orchard','Painting',3,4,1909,'2023-04-09',357000,'Good'),
(4,'Winter Ferry','Painting',1,NULL,1906,'2022-02-15',329000,'Fair'),
(5,'Portrait in Green','Painting',3,1,1904,'2022-04-27',148000,'Good'),
(6,'The Hay Barge','Painting',5,1,1859,'2022-11-21',249000,'Poor'),
(7,'Storm over Dunes','Painting',8,NULL,1948,'2022-05-03',114000,'Poor'),
(8,'Red Kitchen','Painting',3,5,1923,'2021-05-30',247000,'Poor'),
(9,'River Mist','Painting',6,3,1892,'2022-05-29',266000,'Fair'),
(10,'Seated Runner','Sculpture',7,2,1979,'2021-09-30',97000,'Good'),
(11,'Bronze Heron','Sculpture',6,NULL,1895,'2021-01-03',262000,'Fair'),
(12,'Two Sisters','Sculpture',2,1,1851,'2021-08-16',274000,'Poor'),
(13,'Sleeping Fox','Sculpture',7,3,1962,'2021-07-05',124000,'Good'),
(14,'Stone Head','Sculpture',NULL,4,NULL,'2022-09-04',5000,'Excellent'),
(15,'Crane Vase','Ceramic',4,NULL,1930,'2023-04-14',1650,'Good'),
(16,'Moon Jar','Ceramic',9,5,1988,'2022-12-01',28950,'Good'),
(17,'Tulip Dish','Ceramic',5,4,1861,'2022-02-21',45450,'Good'),
(18,'Ash Glaze Bowl','Ceramic',4,4,1948,'2022-05-18',33450,'Poor'),
(19,'Lotus Vase','Ceramic',NULL,3,NULL,'2021-03-12',5850,'Fair'),
(20,'Speckled Jug','Ceramic',3,5,1932,'2021-02-28',11700,'Excellent'),
(21,'Night Market','Print',4,1,1944,'2021-02-05',58200,'Fair'),
(22,'River Steps','Print',10,1,1943,'2023-06-11',18300,'Excellent'),
(23,'Six Bridges','Print',8,4,1922,'2023-02-03',18450,'Fair'),
(24,'Rain on Tiles','Print',9,1,2011,'2023-01-17',53850,'Fair'),
(25,'Salt Carts','Print',3,1,1925,'2023-03-26',3750,'Good'),
(26,'Fjord Tapestry','Textile',1,2,1912,'2022-05-12',34050,'Poor'),
(27,'Wedding Shawl','Textile',NULL,5,1717,'2021-10-10',57300,'Good'),
(28,'Indigo Banner','Textile',9,5,2002,'2022-12-03',59700,'Good'),
(29,'Alpine Noon','Painting',2,NULL,1838,'2022-10-22',212000,'Good'),
(30,'Glass Tide','Sculpture',10,5,1965,'2021-09-21',319000,'Fair');

CREATE TABLE loans (
  id INTEGER PRIMARY KEY,
  loan_code TEXT,
  object_id INTEGER REFERENCES objects(id),
  lender_id INTEGER REFERENCES institutions(id),
  borrower_id INTEGER REFERENCES institutions(id),
  start_date DATE,
  due_date DATE,
  fee REAL,
  purpose TEXT,
  returned BOOLEAN
);
INSERT INTO loans VALUES
(1,'LN-101',3,4,6,'2023-07-09','2023-11-03',2600,'Exhibition',1),
(2,'LN-102',10,3,6,'2023-07-26','2023-09-14',3500,'Exhibition',1),
(3,'LN-103',12,5,4,'2023-08-17','2023-10-13',7350,'Conservation',1),
(4,'LN-104',23,3,6,'2023-08-28','2023-11-20',4100,'Conservation',1),
(5,'LN-105',21,2,1,'2023-09-12','2024-01-13',4550,'Exhibition',1),
(6,'LN-106',4,3,6,'2023-10-05','2024-01-11',1750,'Exhibition',1),
(7,'LN-107',18,1,6,'2023-10-06','2024-02-10',9400,'Conservation',1),
(8,'LN-108',20,4,3,'2023-10-30','2023-12-23',NULL,'Research',1),
(9,'LN-109',2,2,3,'2023-11-07','2024-03-21',7900,'Research',1),
(10,'LN-110',17,2,4,'2023-11-14','2024-02-16',4550,'Exhibition',1),
(11,'LN-111',3,5,2,'2023-11-19','2024-03-05',5150,'Exhibition',1),
(12,'LN-112',22,2,3,'2023-11-22','2024-03-07',6750,'Conservation',1),
(13,'LN-113',16,1,3,'2023-11-23','2024-02-16',2950,'Research',1),
(14,'LN-114',15,1,2,'2023-12-18','2024-04-11',NULL,'Exhibition',1),
(15,'LN-115',13,4,6,'2024-01-02','2024-05-21',6300,'Exhibition',1),
(16,'LN-116',20,4,2,'2024-01-05','2024-05-15',4650,'Conservation',1),
(17,'LN-117',19,2,3,'2024-01-08','2024-03-03',750,'Exhibition',1),
(18,'LN-118',24,1,6,'2024-01-23','2024-05-11',2950,'Exhibition',1),
(19,'LN-119',21,4,2,'2024-02-10','2024-07-24',5400,'Research',1),
(20,'LN-120',16,2,6,'2024-04-14','2024-06-20',8900,'Exhibition',1),
(21,'LN-121',4,2,3,'2024-05-07','2024-06-25',4850,'Exhibition',1),
(22,'LN-122',1,1,5,'2024-05-28','2024-09-24',900,'Research',1),
(23,'LN-123',16,2,1,'2024-07-21','2025-01-02',7350,'Exhibition',1),
(24,'LN-124',8,5,3,'2024-07-31','2025-01-06',400,'Exhibition',1),
(25,'LN-125',22,4,5,'2024-08-09','2025-01-08',1000,'Research',1),
(26,'LN-126',15,2,3,'2024-08-10','2024-12-06',7850,'Exhibition',1),
(27,'LN-127',23,1,2,'2024-09-30','2025-01-08',8800,'Exhibition',1),
(28,'LN-128',19,5,3,'2024-10-18','2025-02-26',9050,'Exhibition',1),
(29,'LN-129',5,3,4,'2024-11-17','2025-02-08',8550,'Exhibition',1),
(30,'LN-130',3,1,5,'2024-11-28','2025-01-24',9050,'Exhibition',1),
(31,'LN-131',12,3,1,'2025-01-02','2025-03-08',850,'Exhibition',1),
(32,'LN-132',16,1,2,'2025-01-14','2025-03-13',3350,'Conservation',1),
(33,'LN-133',9,4,2,'2025-03-10','2025-07-21',2850,'Conservation',0),
(34,'LN-134',15,1,3,'2025-03-28','2025-08-25',3200,'Exhibition',0),
(35,'LN-135',13,1,2,'2025-04-18','2025-08-31',5100,'Exhibition',0),
(36,'LN-136',18,1,3,'2025-05-02','2025-09-10',1100,'Conservation',0);
