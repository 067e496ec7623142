CREATE TABLE language (id INTEGER PRIMARY KEY, language TEXT);
INSERT INTO language VALUES
  (1, 'English'), (2, 'German'),
  (3, 'French'), (4, 'Polish'),
  (5, 'Korean');
CREATE TABLE subjects (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO subjects VALUES
  (1, 'Legal'), (2, 'Medical'),
  (3, 'Marketing'), (4, 'Technical');
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, country TEXT, industry TEXT, status TEXT, is_active INTEGER, notes TEXT, is_cancelled INTEGER, parent_id INTEGER REFERENCES customers(id));
INSERT INTO customers VALUES
  (1, 'Norvale Foods', 'Ireland', 'Retail', 'closed', 1, 'prepaid', 1, NULL), (2, 'Brightkiln', 'Canada', 'Retail', 'closed', 1, NULL, 0, NULL),
  (3, 'Oxmoor Labs', 'Brazil', 'Legal', 'open', 0, 'urgent', 1, NULL), (4, 'Tessel Works', 'Germany', 'Retail', 'closed', 0, 'prepaid', 1, 1),
  (5, 'Kitebridge', 'Canada', 'Retail', 'open', 1, NULL, 0, 2), (6, 'Larkspun', 'Germany', 'Retail', 'open', 0, 'urgent', 1, 1),
  (7, 'Veldra Group', 'Ireland', 'Retail', 'on hold', 1, NULL, 0, NULL), (8, 'Pinmarsh', 'Canada', 'Medical', 'on hold', 0, 'prepaid', 0, 1);
CREATE TABLE linguists (id INTEGER PRIMARY KEY, name TEXT, country TEXT, native_language_id INTEGER REFERENCES language(id), mentor_id INTEGER REFERENCES linguists(id), is_active INTEGER, years_of_experience INTEGER, hired_on DATE, deleted_at DATE);
INSERT INTO linguists VALUES
  (1, 'Alma Riedel', 'Ireland', 4, NULL, 0, 10, '2023-05-16', NULL), (2, 'Bruno Sarte', 'Germany', 3, NULL, 0, 18, '2022-10-08', '2025-12-02'),
  (3, 'Cleo Winstan', 'Germany', 2, NULL, 1, 1, '2022-01-24', NULL), (4, 'Dae Horin', 'Brazil', 4, 1, 0, 29, '2023-03-09', NULL),
  (5, 'Edyta Malk', 'Canada', 1, 1, 1, 13, '2023-02-08', NULL), (6, 'Finn Orlow', 'Germany', 3, 3, 1, 6, '2023-01-05', NULL),
  (7, 'Gisa Brandel', 'Ireland', 5, 3, 0, 19, '2022-08-20', NULL), (8, 'Hugo Tavell', 'Brazil', 2, 1, 1, 28, '2022-07-24', NULL),
  (9, 'Iris Konwal', 'Canada', 3, 1, 1, 26, '2022-04-10', '2025-12-06'), (10, 'Jun Seoric', 'Germany', 3, 3, 0, 30, '2023-02-24', '2025-11-28'),
  (11, 'Kaja Lenard', 'Brazil', 2, NULL, 1, 10, '2023-02-20', '2025-11-03'), (12, 'Luc Ambrey', 'Brazil', 3, 3, 1, 1, '2022-10-31', '2025-11-24');
CREATE TABLE jobs (id INTEGER PRIMARY KEY, title TEXT, job_number INTEGER, customer_id INTEGER REFERENCES customers(id), source_language_id INTEGER REFERENCES language(id), target_language_id INTEGER REFERENCES language(id), subject_id INTEGER REFERENCES subjects(id), translator_id INTEGER REFERENCES linguists(id), reviewer_id INTEGER REFERENCES linguists(id), status TEXT, notes TEXT, no_of_pages INTEGER, ordered_on DATE, cancelled_on DATE);
INSERT INTO jobs VALUES
  (1, 'Atlas Manual', 8001, 4, 2, 3, 3, 6, 12, 'open', NULL, 89, '2023-10-15', NULL), (2, 'Atlas Contract', 8002, 7, 5, 2, 4, 8, 9, 'closed', NULL, 8, '2025-03-06', '2025-06-24'),
  (3, 'Atlas Brochure', 8003, 2, 1, 5, 4, 11, 8, 'closed', 'urgent', 126, '2024-06-10', '2025-08-07'), (4, 'Atlas Report', 8004, 2, 3, 2, 1, 5, NULL, 'on hold', NULL, 6, '2024-01-20', NULL),
  (5, 'Atlas Leaflet', 8005, 8, 5, 1, 2, 6, 4, 'open', 'urgent', 48, '2024-03-04', NULL), (6, 'Atlas Guide', 8006, 1, 4, 1, 1, 5, 7, 'closed', NULL, 21, '2024-09-08', NULL),
  (7, 'Beacon Manual', 8007, 3, 2, 1, 2, 7, 11, 'closed', 'urgent', 88, '2025-01-31', NULL), (8, 'Beacon Contract', 8008, 8, 4, 3, 1, 11, 8, 'closed', NULL, 59, '2025-03-25', NULL),
  (9, 'Beacon Brochure', 8009, 8, 5, 3, 4, 1, 5, 'closed', NULL, 98, '2024-11-03', '2025-07-13'), (10, 'Beacon Report', 8010, 4, 2, 3, 1, 7, 12, 'on hold', NULL, 104, '2024-11-06', NULL),
  (11, 'Beacon Leaflet', 8011, 3, 2, 1, 2, 5, 10, 'closed', 'certified', 139, '2025-05-18', '2025-07-02'), (12, 'Beacon Guide', 8012, 6, 2, 1, 2, 5, 9, 'closed', 'certified', 126, '2024-01-02', '2025-08-24'),
  (13, 'Cedar Manual', 8013, 6, 2, 3, 2, 6, 9, 'open', NULL, 131, '2023-10-09', NULL), (14, 'Cedar Contract', 8014, 7, 2, 1, 3, 10, 2, 'on hold', 'certified', 105, '2023-06-17', NULL),
  (15, 'Cedar Brochure', 8015, 4, 1, 5, 4, 3, 8, 'closed', NULL, 106, '2025-04-03', '2025-07-20'), (16, 'Cedar Report', 8016, 6, 2, 3, 4, 10, 12, 'on hold', NULL, 9, '2024-10-05', NULL),
  (17, 'Cedar Leaflet', 8017, 5, 1, 5, 3, 6, NULL, 'open', NULL, 71, '2024-06-25', NULL), (18, 'Cedar Guide', 8018, 7, 3, 1, 3, 6, 3, 'closed', NULL, 35, '2024-01-18', NULL),
  (19, 'Delta Manual', 8019, 4, 4, 1, 4, 4, 1, 'open', 'certified', 38, '2024-01-03', NULL), (20, 'Delta Contract', 8020, 3, 2, 5, 4, 8, NULL, 'closed', 'urgent', 96, '2024-04-20', '2025-07-08'),
  (21, 'Delta Brochure', 8021, 4, 2, 3, 2, 11, 4, 'open', 'certified', 7, '2024-12-24', NULL), (22, 'Delta Report', 8022, 2, 5, 1, 1, 9, 2, 'on hold', NULL, 85, '2023-09-21', NULL),
  (23, 'Delta Leaflet', 8023, 5, 2, 1, 4, 7, 8, 'open', NULL, 83, '2024-11-05', NULL), (24, 'Delta Guide', 8024, 4, 2, 1, 1, 6, 2, 'closed', 'certified', 124, '2023-09-08', NULL),
  (25, 'Echo Manual', 8025, 6, 5, 3, 3, 6, 4, 'on hold', 'certified', 49, '2025-05-26', NULL), (26, 'Echo Contract', 8026, 2, 1, 3, 3, 4, 2, 'on hold', 'certified', 36, '2024-03-22', NULL),
  (27, 'Echo Brochure', 8027, 3, 5, 3, 1, 9, 12, 'on hold', NULL, 68, '2023-10-16', NULL), (28, 'Echo Report', 8028, 3, 2, 3, 2, 8, 11, 'on hold', NULL, 45, '2024-08-23', NULL),
  (29, 'Echo Leaflet', 8029, 1, 4, 3, 4, 5, 11, 'open', NULL, 123, '2025-02-24', NULL), (30, 'Echo Guide', 8030, 4, 2, 3, 4, 4, 12, 'closed', 'urgent', 8, '2025-04-10', '2025-07-14'),
  (31, 'Fjord Manual', 8031, 4, 2, 1, 4, 7, 4, 'on hold', 'urgent', 76, '2025-03-25', NULL), (32, 'Fjord Contract', 8032, 7, 4, 2, 4, 7, NULL, 'open', 'urgent', 117, '2024-02-12', NULL),
  (33, 'Fjord Brochure', 8033, 2, 2, 1, 1, 1, NULL, 'on hold', NULL, 62, '2025-04-03', NULL), (34, 'Fjord Report', 8034, 6, 1, 3, 4, 11, NULL, 'closed', 'certified', 138, '2024-12-20', NULL),
  (35, 'Fjord Leaflet', 8035, 5, 1, 4, 2, 9, 7, 'closed', NULL, 92, '2023-12-15', NULL), (36, 'Fjord Guide', 8036, 3, 1, 5, 4, 10, 11, 'closed', NULL, 49, '2024-01-25', NULL),
  (37, 'Garnet Manual', 8037, 1, 5, 1, 2, 4, NULL, 'closed', 'urgent', 55, '2024-05-08', '2025-08-09'), (38, 'Garnet Contract', 8038, 2, 1, 3, 4, 11, 10, 'on hold', 'certified', 60, '2024-05-02', NULL),
  (39, 'Garnet Brochure', 8039, 5, 1, 2, 1, 4, NULL, 'open', 'certified', 47, '2023-08-24', NULL), (40, 'Garnet Report', 8040, 2, 1, 3, 2, 1, 12, 'open', 'urgent', 104, '2024-05-19', NULL),
  (41, 'Garnet Leaflet', 8041, 3, 5, 2, 3, 7, 9, 'on hold', NULL, 17, '2023-11-27', NULL), (42, 'Garnet Guide', 8042, 5, 3, 4, 2, 9, NULL, 'on hold', NULL, 38, '2024-11-29', NULL);
CREATE TABLE invoices (id INTEGER PRIMARY KEY, invoice_number INTEGER, customer_id INTEGER REFERENCES customers(id), amount REAL, status TEXT, issued_on DATE);
INSERT INTO invoices VALUES
  (1, 4401, 5, 1677.0, 'open', '2023-11-18'), (2, 4402, 2, 1876.7, 'paid', '2024-10-29'),
  (3, 4403, 5, 3084.3, 'paid', '2025-06-15'), (4, 4404, 2, 2298.8, 'open', '2025-02-16'),
  (5, 4405, 2, 781.5, 'open', '2024-08-29'), (6, 4406, 3, 97.9, 'paid', '2025-07-01'),
  (7, 4407, 7, 4237.9, 'paid', '2023-09-05'), (8, 4408, 6, 2919.2, 'overdue', '2025-09-18'),
  (9, 4409, 7, 2338.0, 'overdue', '2024-07-05'), (10, 4410, 6, 4564.8, 'overdue', '2024-05-12'),
  (11, 4411, 7, 155.5, 'paid', '2023-12-29'), (12, 4412, 2, 2655.0, 'overdue', '2023-08-27'),
  (13, 4413, 3, 1256.9, 'paid', '2024-03-08'), (14, 4414, 3, 379.5, 'overdue', '2025-08-11'),
  (15, 4415, 3, 4594.9, 'overdue', '2023-12-23'), (16, 4416, 7, 985.3, 'paid', '2023-06-09'),
  (17, 4417, 2, 4753.0, 'open', '2025-01-15'), (18, 4418, 5, 2469.6, 'paid', '2023-06-30'),
  (19, 4419, 4, 1702.8, 'open', '2024-06-17'), (20, 4420, 1, 2095.3, 'open', '2024-03-06'),
  (21, 4421, 1, 2541.4, 'paid', '2025-08-31'), (22, 4422, 1, 178.4, 'overdue', '2023-07-22'),
  (23, 4423, 1, 3847.8, 'paid', '2025-10-16'), (24, 4424, 5, 1155.3, 'overdue', '2023-08-04'),
  (25, 4425, 6, 4271.4, 'open', '2023-09-11'), (26, 4426, 1, 3204.1, 'open', '2025-03-19');
CREATE TABLE rates (id INTEGER PRIMARY KEY, linguist_id INTEGER REFERENCES linguists(id), effective_on DATE, hourly_rate REAL);
INSERT INTO rates VALUES
  (1, 1, '2024-07-29', 56.6), (2, 2, '2024-08-05', 70.7),
  (3, 3, '2025-06-13', 77.2), (4, 4, '2024-04-20', 34.1),
  (5, 5, '2023-08-04', 63.4), (6, 6, '2024-07-14', 39.9),
  (7, 1, '2023-06-14', 39.1), (8, 2, '2024-11-13', 49.0),
  (9, 3, '2024-10-16', 43.3), (10, 4, '2024-08-16', 61.3),
  (11, 5, '2024-10-18', 43.7), (12, 6, '2023-08-06', 64.4),
  (13, 1, '2023-09-20', 56.2), (14, 2, '2023-11-23', 28.3),
  (15, 3, '2024-08-13', 67.5), (16, 4, '2024-12-11', 35.8),
  (17, 5, '2024-01-20', 36.5), (18, 6, '2024-07-15', 43.8),
  (19, 1, '2024-10-26', 36.1), (20, 2, '2024-02-19', 31.8),
  (21, 3, '2024-04-25', 73.7), (22, 4, '2023-10-08', 35.6),
  (23, 5, '2025-06-28', 70.0), (24, 6, '2025-03-13', 56.9);
