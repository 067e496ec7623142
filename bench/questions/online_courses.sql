-- An invented seller of online courses.
CREATE TABLE dim_instructor (instructor_key INTEGER PRIMARY KEY, instructor_name TEXT NOT NULL, joined_dt DATE NOT NULL, reports_to_key INTEGER REFERENCES dim_instructor(instructor_key));
INSERT INTO dim_instructor VALUES (1,'Philippa Norrowen','2018-04-09',NULL),(2,'Idris Calvane','2019-01-14',1),(3,'Wren Takamoor','2020-07-20',1),(4,'Basil Ekwend','2018-10-01',2),(5,'Soraya Millbeck','2021-05-17',2),(6,'Teodor Hask','2021-08-30',3),(7,'Linnea Prowle','2024-03-11',2);
CREATE TABLE dim_subject (subject_key INTEGER PRIMARY KEY, subject_name TEXT NOT NULL);
INSERT INTO dim_subject VALUES (1,'Programming'),(2,'Design'),(3,'Finance'),(4,'Languages'),(5,'Photography');
CREATE TABLE dim_course (course_key INTEGER PRIMARY KEY, title TEXT NOT NULL, subject_key INTEGER NOT NULL REFERENCES dim_subject(subject_key), instructor_key INTEGER NOT NULL REFERENCES dim_instructor(instructor_key), level TEXT NOT NULL, video_hours REAL NOT NULL, list_price REAL NOT NULL);
INSERT INTO dim_course VALUES (1,'Scripting Kickoff',1,2,'Beginner',12.5,79),(2,'Query Craft',1,4,'Intermediate',18,129),(3,'Compiler Workshop',1,2,'Advanced',34,249),(4,'Colour Confidence',2,3,'Beginner',6.5,59),(5,'Lettering Lab',2,6,'Intermediate',11,109),(6,'Ledger Literacy',3,1,'Beginner',9,89),(7,'Valuation Bootcamp',3,1,'Advanced',27.5,219),(8,'Pocket Portuguese',4,5,'Beginner',21,69),(9,'Fluent Finnish',4,5,'Advanced',40,189),(10,'Chasing Shadows',5,6,'Intermediate',8,99),(11,'Darkroom Diaries',5,3,'Advanced',14,149),(12,'Kernel Safari',1,4,'Advanced',30,269);
CREATE TABLE dim_learner (learner_key INTEGER PRIMARY KEY, learner_name TEXT NOT NULL, country TEXT, segment TEXT NOT NULL, signup_dt DATE NOT NULL);
WITH f(a,n) AS (VALUES (0,'Anouk'),(1,'Benedek'),(2,'Chiara'),(3,'Dev'),(4,'Eilidh'),(5,'Farid'),(6,'Gwen'),(7,'Hiro'),(8,'Imke'),(9,'Joaquin')),
l(b,m) AS (VALUES (0,'Marlowick'),(1,'Ostrander'),(2,'Pellgrave'),(3,'Quillon'),(4,'Rosendrake'),(5,'Sablewood'),(6,'Tavernall')),
r AS (SELECT b*10+a+1 i,n||' '||m nm FROM f,l)
INSERT INTO dim_learner SELECT i,nm,CASE WHEN i%29=0 THEN NULL ELSE CASE i*i*31%101%6 WHEN 0 THEN 'Brazil' WHEN 1 THEN 'India' WHEN 2 THEN 'Canada' WHEN 3 THEN 'Kenya' WHEN 4 THEN 'Japan' ELSE 'Norway' END END,
CASE WHEN i*i*17%53%7<4 THEN 'Individual' WHEN i*i*17%53%7<6 THEN 'Business' ELSE 'Academic' END,date('2021-06-01','+'||(i*15+i*i%13)||' days') FROM r;
CREATE TABLE fact_enrollment (enrollment_key INTEGER PRIMARY KEY, learner_key INTEGER NOT NULL REFERENCES dim_learner(learner_key), course_key INTEGER NOT NULL REFERENCES dim_course(course_key), enrolled_dt DATE NOT NULL, completed_dt DATE, device TEXT NOT NULL, paid_amt REAL NOT NULL, discount_amt REAL NOT NULL, royalty_amt REAL NOT NULL, entry_score INTEGER NOT NULL, final_score INTEGER, rating INTEGER);
WITH RECURSIVE s(i,x) AS (SELECT 1,377918264 UNION ALL SELECT i+1,x*48271%2147483647 FROM s WHERE i<520),
r AS (SELECT i,x,x*69621%2147483647 y,date('2022-01-03','+'||(i*(1560-i)*1090/540800-x%2)||' days') d,1+x/7%(11+i/95*10) k FROM s),
v AS (SELECT r.*,course_key c,list_price p,CASE WHEN y%5<3 THEN round(list_price*(50+y/11%353)/1000.0,2) ELSE 0 END o,y/4999%10<6 AND i<490 done FROM r JOIN dim_course ON course_key=1+x/613%11),
u AS (SELECT v.*,row_number() OVER (PARTITION BY k,c ORDER BY i) nth FROM v JOIN dim_learner ON learner_key=k WHERE signup_dt<=d AND substr(d,1,7) NOT IN ('2022-07','2023-03'))
INSERT INTO fact_enrollment SELECT i,k,c,d,CASE WHEN done THEN date(d,'+'||(6+y/53%71)||' days') END,CASE WHEN x/20011%6<3 THEN 'Desktop' WHEN x/20011%6<5 THEN 'Mobile' ELSE 'Tablet' END,
round(p-o,2),o,round((p-o)*(0.2+c%4*0.035),2),25+x/97%56,CASE WHEN done THEN 48+y/709%53 END,CASE WHEN y%7>1 THEN min(5,1+y/131%7) END FROM u WHERE nth=1 ORDER BY i;
CREATE TABLE fact_refund (refund_key INTEGER PRIMARY KEY, enrollment_key INTEGER NOT NULL REFERENCES fact_enrollment(enrollment_key), refund_dt DATE NOT NULL, reason TEXT, refund_amt REAL NOT NULL);
INSERT INTO fact_refund SELECT enrollment_key,enrollment_key,date(enrolled_dt,'+'||(2+enrollment_key*7%19)||' days'),CASE enrollment_key*enrollment_key%37%7 WHEN 0 THEN NULL WHEN 1 THEN 'Too hard' WHEN 2 THEN 'Too hard' WHEN 3 THEN 'Wrong course' WHEN 4 THEN 'Playback fault' ELSE 'Changed mind' END,round(paid_amt*(0.5+enrollment_key%3*0.25),2)
FROM fact_enrollment WHERE completed_dt IS NULL AND enrollment_key*7919%101<40 AND enrolled_dt<'2024-12-10';
CREATE TABLE fact_ad_spend (ad_key INTEGER PRIMARY KEY, course_key INTEGER NOT NULL REFERENCES dim_course(course_key), spend_dt DATE NOT NULL, ad_channel TEXT NOT NULL, spend_amt REAL NOT NULL, impressions INTEGER NOT NULL, clicks INTEGER NOT NULL);
WITH RECURSIVE s(i,x) AS (SELECT 1,681357924 UNION ALL SELECT i+1,x*48271%2147483647 FROM s WHERE i<210),
r AS (SELECT i,x,date('2022-01-02','+'||(i*1090/210-x%4)||' days') d FROM s)
INSERT INTO fact_ad_spend SELECT i,1+x/17%12,d,CASE x/907%6 WHEN 0 THEN 'Podcast' WHEN 1 THEN 'Newsletter' WHEN 2 THEN 'Social' WHEN 3 THEN 'Social' ELSE 'Search' END,12+x/5%6007/100.0,900+x/43%8009,11+x/6011%163 FROM r WHERE substr(d,1,7)<>'2022-07';
