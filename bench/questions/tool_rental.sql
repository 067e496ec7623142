-- An invented tool hire chain.
CREATE TABLE Branch (BranchID INTEGER PRIMARY KEY, BranchName TEXT NOT NULL, Region TEXT);
INSERT INTO Branch VALUES (1,'Millbrace','North'),(2,'Ironquay','North'),(3,'Stavely Cross','South'),(4,'Hobbleton','South'),(5,'Wrayford','West');
CREATE TABLE Employee (EmployeeID INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Role TEXT, HourlyWage REAL, SupervisorID INTEGER REFERENCES Employee(EmployeeID));
INSERT INTO Employee VALUES (1,'Greta','Hollowmere','Owner',52,NULL),(2,'Idris','Pankley','Counter Lead',31.5,1),(3,'Wanda','Corliss','Workshop Lead',33.25,1),(4,'Milo','Ashgrove','Clerk',19.4,2),
(5,'Zara','Kettleby','Clerk',21.1,2),(6,'Owen','Drabwell','Clerk',18.2,2),(7,'Nadia','Fallowby','Clerk',20.35,2),(8,'Tomas','Rudgewick','Mechanic',26.8,3),(9,'Bea','Yarnold','Mechanic',24.6,3);
CREATE TABLE Customer (CustomerID INTEGER PRIMARY KEY, CustomerName TEXT NOT NULL, CustomerType TEXT);
INSERT INTO Customer VALUES (1,'Gablewright Builders','Contractor'),(2,'Mossbank Gardens','Landscaper'),(3,'Elsie Tarrowby','Homeowner'),(4,'Plumbline Works','Contractor'),(5,'Hedgerow Crew','Landscaper'),
(6,'Victor Nethercote','Homeowner'),(7,'Rafterly','Contractor'),(8,'Turfhaven','Landscaper'),(9,'Amara Stillwick','Homeowner'),(10,'Keystave Roofing','Contractor'),(11,'Lintel Brothers','Contractor'),
(12,'Jonah Pemberlow','Homeowner'),(13,'Willowcut','Landscaper'),(14,'Mortarfield','Contractor'),(15,'Priya Aldersey','Homeowner'),(16,'Joistwell','Contractor'),(17,'Felix Cranmoor','Homeowner'),
(18,'Brackenspade','Landscaper'),(19,'Hana Wexlow','Homeowner'),(20,'Slatehook','Contractor');
CREATE TABLE Tool (ToolID INTEGER PRIMARY KEY, ToolName TEXT NOT NULL, Category TEXT, Brand TEXT, DailyRate REAL, PurchasePrice REAL);
INSERT INTO Tool VALUES (1,'Mini Digger','Earthmoving','Torvak',145,18400),(2,'Plate Compactor','Earthmoving','Grundel',48,1650),(3,'Trencher','Earthmoving','Torvak',96,5200),(4,'Hammer Drill','Power Tools','Voltrix',19.5,420),
(5,'Floor Sander','Power Tools','Grundel',42,1380),(6,'Tile Saw','Power Tools','Voltrix',33,760),(7,'Wood Chipper','Outdoor','Torvak',88,6100),(8,'Stump Grinder','Outdoor','Grundel',79,4300),
(9,'Pressure Washer','Outdoor','Voltrix',28.5,590),(10,'Scissor Lift','Access','Altrum',124,14900),(11,'Scaffold Tower','Access','Altrum',37,2100),(12,'Roof Ladder','Access','Altrum',14,NULL);
CREATE TABLE Rental (RentalID INTEGER PRIMARY KEY, CustomerID INTEGER NOT NULL REFERENCES Customer(CustomerID), ToolID INTEGER NOT NULL REFERENCES Tool(ToolID), BranchID INTEGER NOT NULL REFERENCES Branch(BranchID), EmployeeID INTEGER REFERENCES Employee(EmployeeID), RentalDate DATE NOT NULL, DueDate DATE, ReturnDate DATE, Charge REAL, Deposit REAL, Discount REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<420),
r AS (SELECT i,(i*i*4513+i*2087)%10009 a,(i*i*i*13+i*3301)%9967 b,(i*i*1129+i*71)%7907 c,date('2022-01-04','+'||CAST(i*3.0-i*i*0.00098-2+(i*i)%2 AS INTEGER)||' days') d FROM n)
INSERT INTO Rental SELECT i,CASE WHEN i=88 THEN 17 WHEN i=351 THEN 18 WHEN d>='2024-01-01' AND a%16 IN (5,12) THEN 1+a%3 WHEN d<'2023-01-01' THEN 1+a%14 ELSE 1+a%16 END,ToolID,1+c%13%5,4+(a+c)%4,d,date(d,'+'||(2+c%8)||' days'),
CASE WHEN i IN (297,388,415,419,420) THEN NULL ELSE date(d,'+'||max(1,c%8+a%5+(b%13=0)*6-1)||' days') END,round(DailyRate*(2+c%8)*(0.92+(a%170)/1000.0),2),50+25*(b%9),round((c%3=0)*DailyRate*(b%60)/100.0,2)
FROM r JOIN Tool ON ToolID=1+b%11 WHERE substr(d,1,7) NOT IN ('2022-11','2023-04');
CREATE TABLE Repair (RepairID INTEGER PRIMARY KEY, ToolID INTEGER NOT NULL REFERENCES Tool(ToolID), BranchID INTEGER NOT NULL REFERENCES Branch(BranchID), ReportedDate DATE NOT NULL, FixedDate DATE, Fault TEXT, PartsCost REAL, LaborCost REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<95),
r AS (SELECT i,(i*i*1999+i*463)%6011 a,(i*i*i*11+i*857)%4999 b,date('2022-01-10','+'||CAST(i*11.3-8+(i*i)%9 AS INTEGER)||' days') d FROM n)
INSERT INTO Repair SELECT i,1+a%10,1+b%5,d,CASE WHEN i IN (71,92,95) THEN NULL ELSE date(d,'+'||(1+b%17)||' days') END,
CASE a%13%4 WHEN 0 THEN 'Motor' WHEN 1 THEN 'Wiring' WHEN 2 THEN 'Bearing' ELSE 'Cracked casing' END,12+(a*7%26000)/100.0,30+(b*11%17000)/100.0 FROM r;
CREATE TABLE StockCount (StockCountID INTEGER PRIMARY KEY, BranchID INTEGER NOT NULL REFERENCES Branch(BranchID), ToolID INTEGER NOT NULL REFERENCES Tool(ToolID), CountDate DATE NOT NULL, UnitsOnHand INTEGER);
WITH RECURSIVE n(k) AS (SELECT 0 UNION ALL SELECT k+1 FROM n WHERE k<11)
INSERT INTO StockCount SELECT k*1000+BranchID*100+ToolID,BranchID,ToolID,date('2022-04-01','+'||(k*3)||' months','-1 day'),1+k/3+((k*k*53+BranchID*BranchID*197+ToolID*ToolID*89+k*ToolID*31)%503)%17
FROM n,Branch,Tool WHERE (BranchID+ToolID)%2=0;
