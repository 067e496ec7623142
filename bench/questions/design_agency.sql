-- An invented design agency. No invoices in September 2022 or August 2023; no timesheets in August 2023.
CREATE TABLE Clients (ClientId INTEGER PRIMARY KEY, ClientName TEXT NOT NULL, Industry TEXT, Country TEXT NOT NULL);
INSERT INTO Clients VALUES (1,'Pemberlune Hotels','Hospitality','UK'),(2,'Zestrel Drinks','Food','Ireland'),(3,'Norvantic Bank','Finance','UK'),(4,'Oakenpip Bakery','Food','UK'),(5,'Quorvia Labs','Technology','Germany'),
(6,'Halcyra Travel','Hospitality','France'),(7,'Brindlewick Books','Publishing','UK'),(8,'Tessaloop','Technology','Ireland'),(9,'Marrowgate Mutual','Finance','Germany'),(10,'Fernlatch Press','Publishing','France'),(11,'Ulmora Ceramics',NULL,'UK'),(12,'Vintrello Foods','Food','France');
CREATE TABLE Employees (EmployeeId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Team TEXT NOT NULL, JobTitle TEXT NOT NULL, HourlyCost REAL NOT NULL, HireDate DATE, ManagerId INTEGER REFERENCES Employees(EmployeeId));
INSERT INTO Employees VALUES (1,'Odile','Varnhurst','Strategy','Founder',88,'2014-03-03',NULL),(2,'Kasper','Lindwell','Creative','Art Director',67.5,'2016-09-12',1),(3,'Amara','Tessingly','Digital','Tech Lead',71,'2017-01-23',1),
(4,'Rufus','Okendale','Creative','Designer',43.25,'2019-06-10',2),(5,'Mei','Corvalen','Creative','Illustrator',39.5,'2020-02-17',2),(6,'Tomas','Brightholm','Digital','Developer',52,'2020-11-02',3),
(7,'Zara','Penderwyn','Digital','Designer',46.75,'2021-04-26',3),(8,'Idris','Halloran','Strategy','Copywriter',41,'2021-08-09',1),(9,'Nell','Swithenby','Creative','Designer',36.5,'2021-12-06',2),(10,'Bram','Eskerly','Creative','Intern',18,'2024-11-18',2);
CREATE TABLE Projects (ProjectId INTEGER PRIMARY KEY, ProjectName TEXT NOT NULL, ClientId INTEGER NOT NULL REFERENCES Clients(ClientId), Service TEXT NOT NULL, StartDate DATE NOT NULL, EndDate DATE, EstimatedHours INTEGER NOT NULL);
INSERT INTO Projects VALUES (1,'Lantern',1,'Branding','2022-01-04','2023-02-24',150),(2,'Citrus',2,'Packaging','2022-01-04','2022-12-16',95),(3,'Keystone',3,'Web','2022-01-04',NULL,340),(4,'Crumb',4,'Packaging','2022-02-14','2023-05-31',120),
(5,'Helix',5,'Web','2022-05-09','2024-01-26',175),(6,'Compass',6,'Advertising','2022-07-18','2023-11-10',105),(7,'Folio',7,'Branding','2022-10-03','2023-10-20',60),(8,'Fizz',2,'Advertising','2023-01-16','2024-06-28',145),
(9,'Mosaic',8,'Web','2023-03-06',NULL,130),(10,'Atrium',1,'Web','2023-05-22','2024-10-11',85),(11,'Anchor',9,'Branding','2023-09-04',NULL,110),(12,'Beacon',3,'Advertising','2023-11-13','2024-09-06',45),
(13,'Prism',5,'Branding','2024-02-05',NULL,80),(14,'Harvest',4,'Advertising','2024-04-15',NULL,55),(15,'Tonic',2,'Packaging','2024-07-01',NULL,35),(16,'Inkwell',10,'Packaging','2024-03-11','2024-05-17',20),(17,'Kiln',11,'Branding','2024-12-16',NULL,70);
CREATE TABLE Timesheets (TimesheetId INTEGER PRIMARY KEY, ProjectId INTEGER NOT NULL REFERENCES Projects(ProjectId), EmployeeId INTEGER NOT NULL REFERENCES Employees(EmployeeId), WorkDate DATE NOT NULL, Activity TEXT, Hours REAL NOT NULL, IsBillable INTEGER NOT NULL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<450),
h AS (SELECT i,(i*i*4733+i*211)%10039 a,(i*i*3079+i*5851)%9941 b,date('2022-01-04','+'||((i-1)*1086/449+i%2)||' days') d FROM n),
p AS (SELECT h.*,ProjectId,row_number() OVER (PARTITION BY i ORDER BY ProjectId)-1 r,count(*) OVER (PARTITION BY i) c FROM h JOIN Projects ON ProjectId<17 AND d>=StartDate AND d<=coalesce(EndDate,'9999'))
INSERT INTO Timesheets SELECT i,ProjectId,1+b%9,d,CASE WHEN i%53=0 THEN NULL WHEN a%11<4 THEN 'Artwork' WHEN a%11<7 THEN 'Concepts' WHEN a%11<9 THEN 'Revisions' WHEN a%11=9 THEN 'Research' ELSE 'Meetings' END,1+(b%31)*0.25,(a+b)%13>2
FROM p WHERE r=a%c AND substr(d,1,7)<>'2023-08';
CREATE TABLE Invoices (InvoiceId INTEGER PRIMARY KEY, InvoiceNumber TEXT NOT NULL UNIQUE, ProjectId INTEGER NOT NULL REFERENCES Projects(ProjectId), IssueDate DATE NOT NULL, DueDate DATE NOT NULL, PaidDate DATE, Amount REAL NOT NULL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<190),
h AS (SELECT i,(i*i*6311+i*857)%10061 a,(i*i*1987+i*4409)%9931 b,date('2022-01-14','+'||((i-1)*1070/189+(i*i)%5)||' days') d FROM n),
p AS (SELECT h.*,ProjectId,date(d,'+'||(4+b%47)||' days') pd,row_number() OVER (PARTITION BY i ORDER BY ProjectId)-1 r,count(*) OVER (PARTITION BY i) c FROM h JOIN Projects ON ProjectId<16 AND d>=StartDate AND d<=coalesce(EndDate,'9999'))
INSERT INTO Invoices SELECT i,'INV'||(1000+i),ProjectId,d,date(d,'+30 days'),CASE WHEN a%13<>0 AND pd<='2024-12-31' THEN pd END,round(320+i*2+(a*37+b)%190001/100.0,2)
FROM p WHERE r=a%c AND substr(d,1,7) NOT IN ('2022-09','2023-08');
INSERT INTO Invoices VALUES (191,'INV1191',16,'2024-05-17','2024-06-16','2024-06-03',1485.5);
CREATE TABLE Expenses (ExpenseId INTEGER PRIMARY KEY, ProjectId INTEGER NOT NULL REFERENCES Projects(ProjectId), ExpenseDate DATE NOT NULL, Category TEXT NOT NULL, Amount REAL NOT NULL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<110),
h AS (SELECT i,(i*i*2659+i*613)%8009 a,(i*i*1117+i*3733)%7001 b,date('2022-01-11','+'||((i-1)*1068/109+(i*i)%7)||' days') d FROM n),
p AS (SELECT h.*,ProjectId,row_number() OVER (PARTITION BY i ORDER BY ProjectId)-1 r,count(*) OVER (PARTITION BY i) c FROM h JOIN Projects ON ProjectId<16 AND ProjectId<>7 AND d>=StartDate AND d<=coalesce(EndDate,'9999'))
INSERT INTO Expenses SELECT i,ProjectId,d,CASE WHEN b%7<2 THEN 'Printing' WHEN b%7<4 THEN 'Freelancers' WHEN b%7=4 THEN 'Photography' WHEN b%7=5 THEN 'Fonts' ELSE 'Mileage' END,round(35+(a*13+b)%61001/100.0,2) FROM p WHERE r=a%c;
CREATE TABLE RevenueBudgets (BudgetId INTEGER PRIMARY KEY, BudgetMonth DATE NOT NULL, BudgetAmount REAL NOT NULL);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i+1 FROM n WHERE i<35)
INSERT INTO RevenueBudgets SELECT i+1,date('2022-01-01','+'||i||' months'),6100+i*45+(i*i*131+i*17)%157*10 FROM n;
