CREATE TABLE colour (id INTEGER PRIMARY KEY, colour TEXT);
INSERT INTO colour VALUES
  (1, 'red'), (2, 'green'),
  (3, 'white'), (4, 'purple'),
  (5, 'yellow');
CREATE TABLE habitats (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO habitats VALUES
  (1, 'Meadow'), (2, 'Wetland'),
  (3, 'Alpine'), (4, 'Desert');
CREATE TABLE growers (id INTEGER PRIMARY KEY, name TEXT, country TEXT, status TEXT, is_active INTEGER, is_deleted INTEGER, mentor_id INTEGER REFERENCES growers(id), joined_on DATE);
INSERT INTO growers VALUES
  (1, 'Ines Calloran', 'Kenya', 'pending', 1, 1, NULL, '2022-11-22'), (2, 'Juma Okelo', 'Nepal', 'pending', 0, 1, NULL, '2023-02-18'),
  (3, 'Tara Bhelan', 'Kenya', 'approved', 0, 0, NULL, '2022-07-09'), (4, 'Rafa Montiel', 'Spain', 'approved', 0, 0, NULL, '2022-12-22'),
  (5, 'Wren Ashby', 'Peru', 'pending', 1, 1, 1, '2022-06-18'), (6, 'Kofi Darrow', 'Spain', 'approved', 1, 0, 3, '2023-02-23'),
  (7, 'Sela Marun', 'Peru', 'approved', 0, 1, 3, '2022-06-25'), (8, 'Ivo Prentis', 'Spain', 'pending', 0, 0, 2, '2023-03-20'),
  (9, 'Lota Verdin', 'Kenya', 'approved', 0, 0, 3, '2023-01-22'), (10, 'Ned Halloway', 'Peru', 'approved', 1, 1, 2, '2022-04-13');
CREATE TABLE plants (id INTEGER PRIMARY KEY, name TEXT, accession_number INTEGER, flower_colour_id INTEGER REFERENCES colour(id), leaf_colour_id INTEGER REFERENCES colour(id), habitat_id INTEGER REFERENCES habitats(id), parent_id INTEGER REFERENCES plants(id), country TEXT, status TEXT, is_active INTEGER, height_cm INTEGER, added_on DATE, deleted_at DATE);
INSERT INTO plants VALUES
  (1, 'Dusk Poppy', 5001, 1, 4, 4, NULL, 'Nepal', 'pending', 1, 138, '2022-07-17', NULL), (2, 'Dusk Sage', 5002, 3, 2, 1, NULL, 'Kenya', 'quarantined', 1, 136, '2022-01-02', NULL),
  (3, 'Dusk Aster', 5003, 5, 2, 3, NULL, 'Peru', 'approved', 1, 53, '2022-11-17', NULL), (4, 'Dusk Lupin', 5004, 3, 4, 3, NULL, 'Kenya', 'approved', 0, 26, '2023-04-18', '2025-12-20'),
  (5, 'Dusk Mallow', 5005, 1, 2, 2, NULL, 'Spain', 'approved', 1, 161, '2022-01-08', '2025-12-02'), (6, 'Dusk Thistle', 5006, 1, 2, 2, NULL, 'Peru', 'pending', 1, 133, '2022-01-30', '2025-11-04'),
  (7, 'Frost Poppy', 5007, 3, 2, 4, 1, 'Kenya', 'pending', 0, 96, '2022-11-27', '2025-11-10'), (8, 'Frost Sage', 5008, 4, 2, 3, 2, 'Spain', 'approved', 0, 103, '2023-02-12', NULL),
  (9, 'Frost Aster', 5009, 4, 1, 4, NULL, 'Kenya', 'quarantined', 1, 80, '2022-03-13', NULL), (10, 'Frost Lupin', 5010, NULL, 2, 1, NULL, 'Nepal', 'quarantined', 0, 159, '2022-08-04', NULL),
  (11, 'Frost Mallow', 5011, 1, 2, 2, 5, 'Spain', 'approved', 0, 16, '2022-11-25', NULL), (12, 'Frost Thistle', 5012, 1, 2, 2, NULL, 'Nepal', 'pending', 1, 66, '2022-11-15', NULL),
  (13, 'Ember Poppy', 5013, 4, 2, 1, 1, 'Peru', 'pending', 1, 26, '2022-07-23', NULL), (14, 'Ember Sage', 5014, 1, 2, 3, 2, 'Kenya', 'pending', 0, 89, '2023-01-07', '2025-11-19'),
  (15, 'Ember Aster', 5015, 5, 1, 1, 3, 'Nepal', 'quarantined', 1, 84, '2022-12-25', NULL), (16, 'Ember Lupin', 5016, 1, 2, 3, 4, 'Nepal', 'approved', 1, 178, '2022-08-04', NULL),
  (17, 'Ember Mallow', 5017, NULL, 2, 4, 5, 'Spain', 'pending', 1, 141, '2022-07-19', '2025-11-05'), (18, 'Ember Thistle', 5018, 1, 1, 1, 6, 'Nepal', 'quarantined', 1, 113, '2023-01-06', NULL),
  (19, 'Moon Poppy', 5019, 4, 1, 3, NULL, 'Kenya', 'quarantined', 1, 31, '2022-01-20', NULL), (20, 'Moon Sage', 5020, 5, 2, 4, NULL, 'Kenya', 'pending', 1, 108, '2022-06-06', NULL),
  (21, 'Moon Aster', 5021, 1, 2, 3, 3, 'Nepal', 'pending', 1, 47, '2022-02-16', NULL), (22, 'Moon Lupin', 5022, NULL, 2, 4, NULL, 'Peru', 'approved', 1, 120, '2022-04-16', NULL),
  (23, 'Moon Mallow', 5023, 5, 2, 3, 5, 'Peru', 'pending', 1, 75, '2023-04-29', '2025-11-10'), (24, 'Moon Thistle', 5024, 5, 2, 2, NULL, 'Spain', 'approved', 1, 129, '2022-07-25', NULL),
  (25, 'Velvet Poppy', 5025, 3, 2, 4, NULL, 'Peru', 'approved', 0, 18, '2022-06-29', '2025-12-16'), (26, 'Velvet Sage', 5026, 1, 4, 1, NULL, 'Spain', 'quarantined', 1, 71, '2022-01-04', '2025-11-10'),
  (27, 'Velvet Aster', 5027, NULL, 2, 2, NULL, 'Nepal', 'approved', 1, 52, '2022-03-11', NULL), (28, 'Velvet Lupin', 5028, 4, 4, 1, NULL, 'Kenya', 'pending', 1, 151, '2022-05-06', NULL),
  (29, 'Velvet Mallow', 5029, 5, 1, 1, 5, 'Peru', 'pending', 1, 178, '2022-04-07', NULL), (30, 'Velvet Thistle', 5030, 5, 4, 4, NULL, 'Nepal', 'approved', 1, 49, '2022-06-30', NULL),
  (31, 'Star Poppy', 5031, 1, 2, 1, 1, 'Peru', 'quarantined', 0, 102, '2022-05-19', NULL), (32, 'Star Sage', 5032, 5, 1, 3, NULL, 'Kenya', 'approved', 0, 69, '2023-04-22', NULL),
  (33, 'Star Aster', 5033, 1, 2, 4, 3, 'Nepal', 'approved', 0, 138, '2022-01-21', NULL), (34, 'Star Lupin', 5034, 1, 2, 3, NULL, 'Spain', 'approved', 1, 14, '2023-04-10', NULL),
  (35, 'Star Mallow', 5035, NULL, 4, 1, NULL, 'Spain', 'approved', 1, 188, '2023-02-11', NULL), (36, 'Star Thistle', 5036, 1, 4, 3, 6, 'Spain', 'quarantined', 1, 51, '2022-04-04', '2025-12-05');
CREATE TABLE batches (id INTEGER PRIMARY KEY, code TEXT, plant_id INTEGER REFERENCES plants(id), collector_id INTEGER REFERENCES growers(id), checker_id INTEGER REFERENCES growers(id), status TEXT, no_of_seeds INTEGER, shelf_number INTEGER, collected_on DATE);
INSERT INTO batches VALUES
  (1, 'SB-201', 17, 7, 9, 'discarded', 1211, 4, '2025-06-21'), (2, 'SB-202', 12, 2, 10, 'approved', 1481, 5, '2025-04-12'),
  (3, 'SB-203', 12, 3, 7, 'discarded', 147, 6, '2025-06-21'), (4, 'SB-204', 7, 2, 9, 'discarded', 1557, 5, '2024-03-24'),
  (5, 'SB-205', 4, 3, 7, 'discarded', 2664, 4, '2025-07-23'), (6, 'SB-206', 16, 4, 5, 'approved', 1801, 4, '2024-01-08'),
  (7, 'SB-207', 16, 8, 9, 'pending', 883, 1, '2025-08-11'), (8, 'SB-208', 11, 8, 3, 'discarded', 936, 2, '2024-06-14'),
  (9, 'SB-209', 5, 7, NULL, 'discarded', 2421, 3, '2025-01-05'), (10, 'SB-210', 15, 4, 9, 'pending', 2795, 1, '2023-06-22'),
  (11, 'SB-211', 12, 3, 8, 'pending', 1635, 5, '2025-02-27'), (12, 'SB-212', 15, 2, 3, 'pending', 2726, 3, '2025-06-15'),
  (13, 'SB-213', 15, 2, 4, 'discarded', 1404, 1, '2025-06-27'), (14, 'SB-214', 10, 4, 3, 'pending', 466, 6, '2025-02-15'),
  (15, 'SB-215', 10, 4, 3, 'pending', 2960, 4, '2024-01-04'), (16, 'SB-216', 2, 6, 9, 'pending', 77, 2, '2025-10-05'),
  (17, 'SB-217', 5, 5, NULL, 'discarded', 1734, 1, '2023-09-29'), (18, 'SB-218', 20, 9, NULL, 'discarded', 992, 5, '2025-05-16'),
  (19, 'SB-219', 15, 8, 9, 'pending', 1811, 6, '2023-06-16'), (20, 'SB-220', 21, 6, NULL, 'pending', 1857, 6, '2025-03-19'),
  (21, 'SB-221', 15, 9, 8, 'approved', 121, 6, '2024-09-02'), (22, 'SB-222', 8, 2, 3, 'approved', 95, 3, '2024-04-24'),
  (23, 'SB-223', 23, 6, 1, 'pending', 804, 2, '2023-10-28'), (24, 'SB-224', 1, 3, 4, 'discarded', 497, 2, '2024-11-23'),
  (25, 'SB-225', 21, 2, 3, 'approved', 872, 6, '2025-05-11'), (26, 'SB-226', 7, 9, NULL, 'approved', 939, 5, '2024-12-27'),
  (27, 'SB-227', 4, 4, 10, 'discarded', 2900, 6, '2025-09-04'), (28, 'SB-228', 1, 7, 6, 'discarded', 1504, 4, '2023-06-30'),
  (29, 'SB-229', 19, 8, NULL, 'pending', 2414, 4, '2023-11-28'), (30, 'SB-230', 2, 2, 5, 'pending', 2987, 3, '2024-11-19'),
  (31, 'SB-231', 6, 5, 8, 'discarded', 1121, 4, '2025-08-23'), (32, 'SB-232', 10, 1, NULL, 'discarded', 410, 4, '2024-04-22'),
  (33, 'SB-233', 5, 3, 7, 'approved', 1144, 6, '2025-04-18'), (34, 'SB-234', 15, 4, NULL, 'discarded', 1781, 5, '2025-05-02');
CREATE TABLE germination_tests (id INTEGER PRIMARY KEY, plant_id INTEGER REFERENCES plants(id), tested_on DATE, germination_rate REAL);
INSERT INTO germination_tests VALUES
  (1, 1, '2023-09-11', 73.3), (2, 2, '2024-09-21', 45.0),
  (3, 3, '2024-06-01', 80.1), (4, 4, '2023-07-12', 64.1),
  (5, 5, '2024-04-01', 72.0), (6, 6, '2024-08-13', 42.9),
  (7, 7, '2023-06-14', 59.4), (8, 1, '2023-12-17', 41.2),
  (9, 2, '2024-01-03', 44.8), (10, 3, '2024-05-04', 30.9),
  (11, 4, '2025-07-26', 45.9), (12, 5, '2025-03-22', 96.5),
  (13, 6, '2024-02-04', 80.8), (14, 7, '2024-11-17', 88.4),
  (15, 1, '2023-12-06', 49.3), (16, 2, '2025-01-23', 92.0),
  (17, 3, '2023-11-27', 77.7), (18, 4, '2024-09-28', 39.9),
  (19, 5, '2024-06-05', 91.5), (20, 6, '2025-10-08', 75.0),
  (21, 7, '2024-03-15', 76.9), (22, 1, '2025-07-24', 78.1),
  (23, 2, '2025-06-16', 96.5), (24, 3, '2023-07-24', 47.0),
  (25, 4, '2024-04-01', 52.6), (26, 5, '2024-06-17', 86.7),
  (27, 6, '2025-08-04', 41.5), (28, 7, '2024-07-03', 31.9);
CREATE TABLE grants (id INTEGER PRIMARY KEY, grower_id INTEGER REFERENCES growers(id), amount INTEGER, programme TEXT, status TEXT, awarded_on DATE);
INSERT INTO grants VALUES
  (1, 5, 4674, 'Alpine', 'approved', '2025-06-22'), (2, 2, 699, 'Alpine', 'pending', '2023-10-17'),
  (3, 8, 8719, 'Alpine', 'approved', '2025-02-04'), (4, 7, 6538, 'Rescue', 'pending', '2025-06-02'),
  (5, 3, 8807, 'Heritage', 'approved', '2023-08-24'), (6, 1, 1816, 'Alpine', 'pending', '2023-07-28'),
  (7, 8, 1094, 'Alpine', 'pending', '2023-07-28'), (8, 3, 8661, 'Rescue', 'pending', '2025-02-02'),
  (9, 8, 5073, 'Heritage', 'pending', '2025-04-21'), (10, 2, 4875, 'Heritage', 'approved', '2025-03-24'),
  (11, 7, 4513, 'Heritage', 'pending', '2025-09-24'), (12, 5, 6021, 'Alpine', 'pending', '2025-02-01'),
  (13, 6, 3655, 'Rescue', 'approved', '2025-07-22'), (14, 2, 4866, 'Alpine', 'approved', '2024-03-19');
