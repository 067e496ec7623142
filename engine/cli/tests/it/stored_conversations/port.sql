CREATE TABLE sailors (id INTEGER PRIMARY KEY, name TEXT, age INTEGER);
CREATE TABLE boats (
  id INTEGER PRIMARY KEY, name TEXT, town TEXT, hull TEXT, price REAL,
  skipper INTEGER REFERENCES sailors, mate INTEGER REFERENCES sailors
);
CREATE TABLE trips (id INTEGER PRIMARY KEY, boat_id INTEGER REFERENCES boats, day DATE, hours REAL, landed REAL);
INSERT INTO sailors VALUES (1, 'Agnes', 61), (2, 'Bram', 34), (3, 'Cora', 45);
INSERT INTO boats VALUES
  (1, 'Guillemot', 'Whitby', 'oak', 90, 1, 2), (2, 'Fulmar', 'Whitby', 'steel', 40, 2, 3),
  (3, 'Petrel', 'Filey', 'oak', 70, 3, 1), (4, 'Skua', 'Filey', 'steel', 20, 3, 2),
  (5, 'Tern', 'Staithes', 'oak', 75, 1, 3);
INSERT INTO trips VALUES
  (1, 1, '2024-01-10', 6, 120), (2, 1, '2024-02-03', 9, 300), (3, 2, '2024-02-20', 10, 80),
  (4, 3, '2024-02-21', 12, 50), (5, 3, '2024-03-01', 4, 10), (6, 3, '2025-03-09', 5, 700);
