CREATE TABLE zones (id INTEGER PRIMARY KEY, name TEXT, district TEXT, is_active INTEGER, surcharge REAL);
INSERT INTO zones VALUES
  (1, 'Harbour', 'North', 1, 2.7), (2, 'Airport', 'South', 1, 4.1),
  (3, 'Old Town', 'Central', 1, 2.6), (4, 'Millbrook', 'North', 0, 4.2),
  (5, 'Fernhill', 'South', 1, 5.5), (6, 'Eastgate', 'Central', 0, 6.2);
CREATE TABLE fuel_type (id INTEGER PRIMARY KEY, fuel_type TEXT);
INSERT INTO fuel_type VALUES
  (1, 'Diesel'), (2, 'Petrol'),
  (3, 'Hybrid');
CREATE TABLE drivers (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, status TEXT, is_active INTEGER, mentor_id INTEGER REFERENCES drivers(id), badge_number INTEGER, rating REAL, hired_on DATE, is_deleted INTEGER);
INSERT INTO drivers VALUES
  (1, 'Tomas', 'Wexby', 'booked', 1, NULL, 701, 3.71, '2022-04-02', 0), (2, 'Bea', 'Harrowell', 'booked', 1, NULL, 704, 4.77, '2022-02-07', 0),
  (3, 'Idris', 'Kandor', 'available', 0, NULL, 707, 3.85, '2022-08-05', 0), (4, 'Mina', 'Solvey', 'booked', 1, 2, 710, 4.43, '2022-08-24', 1),
  (5, 'Carl', 'Dunmere', 'booked', 1, 1, 713, 4.45, '2023-03-19', 0), (6, 'Yara', 'Quill', 'off duty', 0, NULL, 716, 4.8, '2022-09-04', 1),
  (7, 'Joss', 'Ferrand', 'booked', 1, 2, 719, 3.96, '2022-09-29', 1), (8, 'Petra', 'Oskin', 'available', 0, 3, 722, 4.51, '2022-05-01', 0),
  (9, 'Anil', 'Ravel', 'booked', 1, NULL, 725, 4.94, '2022-09-20', 0), (10, 'Greta', 'Thorne', 'booked', 0, 3, 728, 4.33, '2022-01-03', 1),
  (11, 'Lev', 'Marrick', 'off duty', 0, NULL, 731, 4.49, '2023-04-02', 0), (12, 'Una', 'Pell', 'available', 1, 1, 734, 4.03, '2023-02-16', 0);
CREATE TABLE cabs (id INTEGER PRIMARY KEY, name TEXT, fuel_type_id INTEGER REFERENCES fuel_type(id), no_of_seats INTEGER, colour TEXT, status TEXT, is_active INTEGER, purchased_on DATE, deleted_at DATE);
INSERT INTO cabs VALUES
  (1, 'Comet', 3, 5, 'black', 'in repair', 0, '2022-11-12', '2025-11-22'), (2, 'Badger', 3, 6, 'yellow', 'available', 1, '2022-04-07', '2025-12-08'),
  (3, 'Heron', 1, 5, 'black', 'booked', 1, '2022-05-27', NULL), (4, 'Juniper', 1, 5, 'yellow', 'available', 0, '2022-01-25', '2025-12-12'),
  (5, 'Falcon', 1, 4, 'white', 'in repair', 1, '2023-02-28', NULL), (6, 'Pebble', 3, 5, 'black', 'booked', 0, '2022-06-01', NULL),
  (7, 'Otter', 1, 7, 'black', 'booked', 0, '2022-10-02', NULL), (8, 'Maple', 1, 5, 'white', 'available', 1, '2022-09-13', NULL),
  (9, 'Zephyr', 1, 5, 'white', 'in repair', 0, '2022-06-18', NULL), (10, 'Lynx', 2, 6, 'black', 'booked', 0, '2022-08-25', NULL);
CREATE TABLE rides (id INTEGER PRIMARY KEY, reference TEXT, pickup_zone_id INTEGER REFERENCES zones(id), dropoff_zone_id INTEGER REFERENCES zones(id), driver_id INTEGER REFERENCES drivers(id), cab_id INTEGER REFERENCES cabs(id), status TEXT, ride_type TEXT, no_of_passengers INTEGER, distance_km REAL, total REAL, ride_date DATE, cancelled_on DATE);
INSERT INTO rides VALUES
  (1, 'RD-301', 2, 3, 10, 2, 'completed', 'Airport', 1, 21.3, 66.5, '2024-05-22', NULL), (2, 'RD-302', 3, 1, 2, 10, 'completed', 'School', 1, 38.7, 52.2, '2025-05-23', NULL),
  (3, 'RD-303', 4, 5, 5, 10, 'completed', 'Standard', 1, 35.9, 64.4, '2023-10-06', NULL), (4, 'RD-304', 1, 2, 4, 5, 'completed', 'Airport', 3, 36.2, 51.7, '2023-09-26', NULL),
  (5, 'RD-305', 2, 3, 6, 4, 'booked', 'School', 2, 36.1, 21.1, '2024-06-16', NULL), (6, 'RD-306', 3, 1, NULL, 1, 'booked', 'Standard', 4, 9.1, 76.5, '2024-09-05', NULL),
  (7, 'RD-307', 4, 5, 6, 4, 'completed', 'Standard', 3, 28.7, 93.4, '2024-10-12', NULL), (8, 'RD-308', 1, 2, NULL, 1, 'cancelled', 'Standard', 4, 15.5, 81.5, '2023-06-23', '2023-06-23'),
  (9, 'RD-309', 4, 4, 8, 10, 'completed', 'Airport', 2, 38.3, 53.2, '2024-05-19', NULL), (10, 'RD-310', 5, 6, 10, 6, 'completed', 'School', 2, 19.1, 56.5, '2024-02-21', NULL),
  (11, 'RD-311', 6, 5, 3, 9, 'completed', 'Airport', 4, 10.3, 46.7, '2023-08-28', NULL), (12, 'RD-312', 2, 5, 2, 1, 'completed', 'Standard', 2, 15.0, 69.7, '2024-09-23', NULL),
  (13, 'RD-313', 4, 5, 2, 7, 'booked', 'Standard', 1, 35.3, 78.0, '2024-01-21', NULL), (14, 'RD-314', 4, 3, 11, 6, 'cancelled', 'Standard', 4, 3.5, 32.6, '2023-11-19', '2023-11-19'),
  (15, 'RD-315', 1, 2, 1, 6, 'booked', 'Standard', 3, 24.6, 94.8, '2023-10-07', NULL), (16, 'RD-316', 1, 3, 8, 4, 'completed', 'Airport', 4, 22.1, 8.9, '2025-10-20', NULL),
  (17, 'RD-317', 6, 6, 8, 1, 'completed', 'Standard', 3, 3.1, 65.9, '2025-08-20', NULL), (18, 'RD-318', 1, 2, 9, 10, 'completed', 'Standard', 4, 2.6, 73.6, '2024-10-27', NULL),
  (19, 'RD-319', 6, 1, 9, 9, 'completed', 'Standard', 1, 9.9, 6.2, '2024-02-09', NULL), (20, 'RD-320', 6, 3, 10, 5, 'completed', 'School', 1, 20.6, 42.8, '2024-03-11', NULL),
  (21, 'RD-321', 3, 3, 10, 3, 'booked', 'School', 4, 2.7, 54.2, '2025-08-12', NULL), (22, 'RD-322', 6, 3, 4, 4, 'completed', 'Airport', 1, 22.0, 71.5, '2025-01-20', NULL),
  (23, 'RD-323', 3, 6, 2, 9, 'cancelled', 'Standard', 2, 2.6, 84.7, '2023-08-18', '2023-08-18'), (24, 'RD-324', 1, 6, 2, 10, 'completed', 'Standard', 1, 9.5, 29.6, '2024-02-04', NULL),
  (25, 'RD-325', 4, 5, 7, 9, 'completed', 'Standard', 2, 36.4, 82.3, '2025-09-16', NULL), (26, 'RD-326', 1, 3, 6, 2, 'cancelled', 'Airport', 4, 22.5, 69.7, '2024-07-26', '2024-07-26'),
  (27, 'RD-327', 3, 5, 1, 6, 'completed', 'School', 3, 36.6, 9.3, '2024-08-24', NULL), (28, 'RD-328', 6, 1, 4, 8, 'completed', 'Airport', 3, 22.6, 33.2, '2024-01-14', NULL),
  (29, 'RD-329', 6, 2, 5, 3, 'booked', 'School', 1, 4.7, 69.7, '2024-03-01', NULL), (30, 'RD-330', 4, 5, NULL, 2, 'cancelled', 'Standard', 4, 26.0, 53.0, '2025-05-16', '2025-05-16'),
  (31, 'RD-331', 1, 2, 11, 9, 'completed', 'Airport', 3, 20.8, 25.2, '2025-01-16', NULL), (32, 'RD-332', 2, 1, 1, 6, 'completed', 'Standard', 4, 26.6, 74.7, '2023-08-05', NULL),
  (33, 'RD-333', 5, 3, 7, 2, 'completed', 'Airport', 1, 13.3, 68.6, '2024-12-12', NULL), (34, 'RD-334', 5, 1, 11, 3, 'booked', 'Airport', 3, 39.4, 65.6, '2023-05-28', NULL),
  (35, 'RD-335', 3, 2, 1, 4, 'completed', 'Airport', 2, 28.7, 89.2, '2025-10-15', NULL), (36, 'RD-336', 1, 4, 9, 6, 'completed', 'Airport', 1, 36.3, 54.3, '2024-04-03', NULL),
  (37, 'RD-337', 5, 4, 6, 4, 'cancelled', 'Standard', 4, 29.6, 22.4, '2024-07-26', '2024-07-26'), (38, 'RD-338', 3, 1, 7, 3, 'booked', 'Airport', 4, 26.4, 80.6, '2025-02-24', NULL),
  (39, 'RD-339', 1, 3, 3, 5, 'cancelled', 'Standard', 4, 13.1, 40.9, '2025-06-29', '2025-06-29'), (40, 'RD-340', 5, 6, 10, 2, 'completed', 'Standard', 3, 27.4, 36.5, '2024-01-27', NULL),
  (41, 'RD-341', 4, 4, 1, 7, 'completed', 'Standard', 2, 15.7, 71.2, '2024-06-14', NULL), (42, 'RD-342', 6, 3, 8, 6, 'completed', 'School', 2, 14.3, 53.2, '2025-10-07', NULL),
  (43, 'RD-343', 3, 3, 1, 3, 'completed', 'Standard', 4, 16.8, 23.9, '2024-08-27', NULL), (44, 'RD-344', 2, 3, 2, 4, 'completed', 'Standard', 3, 1.3, 17.9, '2023-09-05', NULL),
  (45, 'RD-345', 3, 6, 1, 5, 'completed', 'Airport', 4, 7.4, 85.8, '2023-08-31', NULL);
CREATE TABLE odometer_readings (id INTEGER PRIMARY KEY, cab_id INTEGER REFERENCES cabs(id), read_on DATE, mileage INTEGER);
INSERT INTO odometer_readings VALUES
  (1, 1, '2023-09-18', 11262), (2, 2, '2023-08-23', 12002),
  (3, 3, '2023-08-17', 9541), (4, 4, '2023-07-20', 9036),
  (5, 5, '2023-09-12', 9895), (6, 6, '2023-07-20', 10015),
  (7, 1, '2024-04-01', 19807), (8, 2, '2024-04-17', 24876),
  (9, 3, '2023-12-07', 19527), (10, 4, '2023-12-06', 22172),
  (11, 5, '2024-01-20', 20737), (12, 6, '2023-12-28', 23678),
  (13, 1, '2024-09-01', 28115), (14, 2, '2024-08-04', 30771),
  (15, 3, '2024-10-14', 32097), (16, 4, '2024-05-22', 31902),
  (17, 5, '2024-05-17', 28084), (18, 6, '2024-05-20', 30555),
  (19, 1, '2025-02-18', 39187), (20, 2, '2025-03-31', 40854),
  (21, 3, '2024-11-27', 40128), (22, 4, '2024-11-10', 36607),
  (23, 5, '2025-02-07', 43310), (24, 6, '2024-11-02', 36425),
  (25, 1, '2025-08-03', 46036), (26, 2, '2025-09-03', 46023),
  (27, 3, '2025-06-27', 48229), (28, 4, '2025-08-13', 51735),
  (29, 5, '2025-08-12', 45427), (30, 6, '2025-08-11', 45460);
CREATE TABLE fuel_prices (id INTEGER PRIMARY KEY, fuel_type_id INTEGER REFERENCES fuel_type(id), price_date DATE, price REAL);
INSERT INTO fuel_prices VALUES
  (1, 1, '2025-10-07', 2.055), (2, 2, '2025-03-02', 1.795),
  (3, 3, '2022-01-03', 1.933), (4, 1, '2022-01-02', 1.775),
  (5, 2, '2025-09-02', 1.302), (6, 3, '2024-03-27', 1.773),
  (7, 1, '2025-01-09', 1.819), (8, 2, '2022-01-01', 1.776),
  (9, 3, '2024-08-10', 1.532), (10, 1, '2024-05-10', 1.302),
  (11, 2, '2025-06-10', 1.976), (12, 3, '2024-04-03', 1.481),
  (13, 1, '2025-01-30', 1.334), (14, 2, '2024-10-23', 1.61),
  (15, 3, '2023-11-12', 1.79), (16, 1, '2024-05-08', 1.843),
  (17, 2, '2025-04-09', 1.788), (18, 3, '2024-08-13', 1.297);
