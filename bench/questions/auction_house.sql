CREATE TABLE category (id INTEGER PRIMARY KEY, category TEXT);
INSERT INTO category VALUES
  (1, 'Furniture'), (2, 'Ceramics'),
  (3, 'Jewellery'), (4, 'Clocks'),
  (5, 'Silver');
CREATE TABLE clients (id INTEGER PRIMARY KEY, name TEXT, country TEXT, status TEXT, is_active INTEGER, is_deleted INTEGER, referrer_id INTEGER REFERENCES clients(id), registered_on DATE, credit_limit INTEGER);
INSERT INTO clients VALUES
  (1, 'Odile Varenne', 'France', 'suspended', 1, 0, NULL, '2022-01-01', 11540), (2, 'Marco Tessari', 'Norway', 'closed', 1, 0, NULL, '2022-05-20', 34036),
  (3, 'Hana Kirino', 'Italy', 'suspended', 1, 0, NULL, '2022-04-09', 38924), (4, 'Sven Aldvik', 'Japan', 'open', 1, 0, NULL, '2022-07-05', 54447),
  (5, 'Pia Lorrant', 'Norway', 'closed', 1, 0, NULL, '2022-12-25', 43610), (6, 'Ugo Benvari', 'Japan', 'open', 0, 0, NULL, '2022-07-04', 33896),
  (7, 'Ren Sakimo', 'Italy', 'open', 1, 0, 2, '2022-06-05', 25421), (8, 'Liv Torsund', 'France', 'open', 1, 0, 3, '2022-05-18', 22465),
  (9, 'Remy Calvot', 'Italy', 'suspended', 1, 0, 1, '2022-12-24', 36219), (10, 'Nora Eskel', 'France', 'open', 0, 0, 3, '2022-12-10', 42649),
  (11, 'Dario Fenzi', 'Japan', 'closed', 1, 1, 3, '2022-09-08', 5527), (12, 'Emi Narase', 'Italy', 'suspended', 1, 1, 2, '2022-05-06', 54800),
  (13, 'Otto Brenvik', 'France', 'suspended', 1, 1, NULL, '2022-09-22', 29945), (14, 'Ada Morlaix', 'Norway', 'closed', 1, 1, NULL, '2022-04-09', 50923);
CREATE TABLE lots (id INTEGER PRIMARY KEY, title TEXT, lot_number INTEGER, category_id INTEGER REFERENCES category(id), seller_id INTEGER REFERENCES clients(id), buyer_id INTEGER REFERENCES clients(id), country TEXT, status TEXT, material TEXT, no_of_pieces INTEGER, estimate INTEGER, listed_on DATE, deleted_at DATE);
INSERT INTO lots VALUES
  (1, 'Regency Cabinet', 101, 1, 11, NULL, 'Norway', 'withdrawn', 'Oak', 1, 558, '2023-05-07', NULL), (2, 'Regency Vase', 102, 2, 6, NULL, 'Japan', 'withdrawn', 'Porcelain', 7, 7109, '2024-05-12', NULL),
  (3, 'Regency Brooch', 103, 3, 8, NULL, 'Norway', 'withdrawn', NULL, 7, 8337, '2023-11-10', NULL), (4, 'Regency Timepiece', 104, 4, 8, 7, 'Japan', 'closed', 'Brass', 12, 4554, '2023-11-24', NULL),
  (5, 'Regency Tray', 105, 5, 8, 13, 'Italy', 'closed', 'Brass', 1, 3191, '2023-01-31', NULL), (6, 'Baroque Cabinet', 106, 1, 10, 3, 'Japan', 'closed', 'Brass', 10, 1220, '2023-07-17', NULL),
  (7, 'Baroque Vase', 107, 2, 5, NULL, 'France', 'withdrawn', 'Brass', 2, 7882, '2023-08-26', NULL), (8, 'Baroque Brooch', 108, 3, 6, 4, 'Italy', 'closed', NULL, 11, 1794, '2023-04-18', NULL),
  (9, 'Baroque Timepiece', 109, 4, 8, 9, 'France', 'open', 'Oak', 10, 1568, '2023-06-14', NULL), (10, 'Baroque Tray', 110, 5, 5, NULL, 'Norway', 'withdrawn', 'Oak', 4, 7423, '2024-05-05', NULL),
  (11, 'Painted Cabinet', 111, 1, 8, NULL, 'Japan', 'withdrawn', 'Silver', 5, 6154, '2023-10-20', NULL), (12, 'Painted Vase', 112, 2, 1, 3, 'Japan', 'closed', 'Brass', 7, 7478, '2024-01-16', NULL),
  (13, 'Painted Brooch', 113, 3, 2, 5, 'Italy', 'open', 'Porcelain', 6, 723, '2023-02-23', '2025-10-26'), (14, 'Painted Timepiece', 114, 4, 4, NULL, 'Norway', 'closed', 'Oak', 12, 2068, '2024-02-14', NULL),
  (15, 'Painted Tray', 115, 5, 8, 13, 'Norway', 'open', NULL, 6, 8724, '2023-02-01', NULL), (16, 'Gilded Cabinet', 116, 1, 12, 4, 'Italy', 'closed', 'Brass', 4, 3830, '2023-05-09', NULL),
  (17, 'Gilded Vase', 117, 2, 3, 14, 'Japan', 'closed', 'Silver', 10, 6535, '2023-07-12', NULL), (18, 'Gilded Brooch', 118, 3, 7, 10, 'Norway', 'open', 'Oak', 12, 4028, '2024-01-17', NULL),
  (19, 'Gilded Timepiece', 119, 4, 3, 4, 'Italy', 'closed', 'Silver', 1, 853, '2024-04-28', NULL), (20, 'Gilded Tray', 120, 5, 2, 12, 'France', 'closed', 'Silver', 9, 3882, '2024-02-21', NULL),
  (21, 'Miniature Cabinet', 121, 1, 10, NULL, 'Japan', 'open', 'Silver', 3, 7375, '2023-05-03', '2025-10-21'), (22, 'Miniature Vase', 122, 2, 3, NULL, 'France', 'withdrawn', 'Porcelain', 5, 7464, '2023-08-26', NULL),
  (23, 'Miniature Brooch', 123, 3, 11, 14, 'Italy', 'closed', 'Porcelain', 9, 5622, '2024-06-13', NULL), (24, 'Miniature Timepiece', 124, 4, 10, 12, 'France', 'closed', 'Silver', 4, 658, '2024-01-05', '2025-09-05'),
  (25, 'Miniature Tray', 125, 5, 7, 12, 'France', 'closed', NULL, 1, 5708, '2023-03-11', NULL), (26, 'Carved Cabinet', 126, 1, 8, 6, 'France', 'closed', 'Oak', 7, 3179, '2023-09-06', '2025-09-11'),
  (27, 'Carved Vase', 127, 2, 10, 8, 'Norway', 'closed', 'Porcelain', 1, 3354, '2024-04-04', NULL), (28, 'Carved Brooch', 128, 3, 3, NULL, 'France', 'open', 'Silver', 3, 6641, '2024-04-30', NULL),
  (29, 'Carved Timepiece', 129, 4, 9, 14, 'Norway', 'closed', 'Brass', 3, 7705, '2023-01-11', NULL), (30, 'Carved Tray', 130, 5, 5, 7, 'Italy', 'closed', 'Porcelain', 4, 287, '2023-11-09', NULL),
  (31, 'Imperial Cabinet', 131, 1, 7, 11, 'Italy', 'open', 'Brass', 3, 2617, '2024-06-16', '2025-07-30'), (32, 'Imperial Vase', 132, 2, 9, 10, 'Norway', 'closed', 'Porcelain', 12, 6584, '2023-10-07', NULL),
  (33, 'Imperial Brooch', 133, 3, 2, 6, 'Italy', 'open', NULL, 10, 2741, '2024-06-01', NULL), (34, 'Imperial Timepiece', 134, 4, 12, 14, 'France', 'open', 'Silver', 4, 5951, '2023-12-13', NULL),
  (35, 'Imperial Tray', 135, 5, 12, NULL, 'Italy', 'closed', 'Oak', 8, 7700, '2023-04-24', NULL), (36, 'Rustic Cabinet', 136, 1, 3, 9, 'Italy', 'closed', 'Porcelain', 11, 4519, '2023-03-11', NULL),
  (37, 'Rustic Vase', 137, 2, 1, NULL, 'France', 'withdrawn', 'Brass', 6, 1204, '2023-01-12', NULL), (38, 'Rustic Brooch', 138, 3, 12, 3, 'Norway', 'closed', NULL, 6, 2525, '2023-05-31', NULL),
  (39, 'Rustic Timepiece', 139, 4, 8, 13, 'Norway', 'open', 'Oak', 2, 7503, '2024-01-18', NULL), (40, 'Rustic Tray', 140, 5, 3, 12, 'Norway', 'closed', NULL, 2, 6740, '2023-07-23', NULL);
CREATE TABLE valuations (id INTEGER PRIMARY KEY, lot_id INTEGER REFERENCES lots(id), valued_on DATE, price INTEGER);
INSERT INTO valuations VALUES
  (1, 1, '2025-06-01', 2984), (2, 2, '2024-03-24', 5621),
  (3, 3, '2023-09-19', 5867), (4, 4, '2023-10-29', 4677),
  (5, 5, '2024-04-08', 949), (6, 6, '2024-05-27', 4290),
  (7, 7, '2024-11-08', 253), (8, 8, '2024-06-23', 8315),
  (9, 9, '2024-07-24', 8994), (10, 1, '2023-09-18', 2989),
  (11, 2, '2025-05-14', 780), (12, 3, '2023-11-25', 428),
  (13, 4, '2025-05-29', 3638), (14, 5, '2024-08-07', 5183),
  (15, 6, '2023-07-15', 2723), (16, 7, '2023-10-12', 1153),
  (17, 8, '2023-10-07', 5157), (18, 9, '2024-12-20', 6331),
  (19, 1, '2023-08-11', 3011), (20, 2, '2024-08-31', 244),
  (21, 3, '2023-04-03', 6053), (22, 4, '2024-08-13', 3229),
  (23, 5, '2023-12-25', 3202), (24, 6, '2024-05-03', 3817),
  (25, 7, '2024-05-02', 6496), (26, 8, '2025-06-30', 6084),
  (27, 9, '2023-05-06', 1636), (28, 1, '2024-03-16', 1092),
  (29, 2, '2024-08-21', 3538), (30, 3, '2024-09-15', 7394),
  (31, 4, '2023-10-03', 3786), (32, 5, '2024-10-15', 1124),
  (33, 6, '2024-05-09', 8453), (34, 7, '2025-05-07', 8837),
  (35, 8, '2023-09-16', 8737), (36, 9, '2023-09-30', 6116);
CREATE TABLE payments (id INTEGER PRIMARY KEY, client_id INTEGER REFERENCES clients(id), amount REAL, method TEXT, status TEXT, paid_on DATE);
INSERT INTO payments VALUES
  (1, 5, 5524.9, 'transfer', 'cleared', '2023-07-13'), (2, 9, 2958.0, 'transfer', 'cleared', '2024-07-22'),
  (3, 1, 4583.2, 'cheque', 'open', '2023-06-10'), (4, 11, 871.4, 'cheque', 'refunded', '2023-07-05'),
  (5, 3, 4834.2, 'cheque', 'open', '2023-05-10'), (6, 5, 5032.9, 'cheque', 'refunded', '2025-04-06'),
  (7, 10, 4956.3, 'transfer', 'open', '2023-08-24'), (8, 5, 5632.0, 'cheque', 'cleared', '2024-09-27'),
  (9, 4, 5391.9, 'card', 'refunded', '2023-11-11'), (10, 4, 5508.1, 'transfer', 'open', '2023-08-08'),
  (11, 5, 5576.6, 'card', 'open', '2023-03-05'), (12, 7, 1875.0, 'card', 'open', '2024-07-18'),
  (13, 3, 6242.6, 'card', 'open', '2023-02-18'), (14, 4, 4205.0, 'cheque', 'refunded', '2025-09-26'),
  (15, 8, 2327.9, 'transfer', 'refunded', '2024-01-31'), (16, 3, 3770.3, 'card', 'cleared', '2025-03-12'),
  (17, 4, 4153.9, 'cheque', 'cleared', '2024-01-30'), (18, 10, 6397.3, 'transfer', 'open', '2025-04-13'),
  (19, 4, 2836.2, 'transfer', 'open', '2023-03-12'), (20, 6, 2611.2, 'cheque', 'cleared', '2025-06-12'),
  (21, 7, 2193.0, 'transfer', 'cleared', '2023-04-28'), (22, 7, 4510.6, 'card', 'cleared', '2024-08-16'),
  (23, 10, 4685.3, 'card', 'open', '2025-08-01'), (24, 10, 1206.9, 'transfer', 'refunded', '2025-08-17'),
  (25, 6, 593.7, 'cheque', 'refunded', '2023-01-25'), (26, 2, 4290.0, 'cheque', 'refunded', '2023-05-01'),
  (27, 11, 278.9, 'transfer', 'cleared', '2025-01-12'), (28, 3, 6383.2, 'cheque', 'open', '2025-04-11');
