CREATE TABLE towns AS FROM (VALUES (1, 'Aber', 'west'), (2, 'Brig', 'east')) t(town_id, name, coast);
CREATE TABLE dim_riders AS FROM (VALUES (1, 1, 'gold'), (2, 2, 'basic'), (3, 1, 'basic')) t(id, town_id, tier_cd);
CREATE TABLE tickets AS FROM (VALUES
  (1, 1, 10, 1, 'used', TIMESTAMP '2024-01-30 09:00:00'),
  (2, 2, 20, 2, 'refunded', '2024-01-31 18:00:00'),
  (3, 1, 30, 1, 'used', '2024-02-01 08:00:00'),
  (4, 3, 45, 4, 'day''s pass', '2024-02-03 10:00:00'),
  (5, NULL, 5, 1, 'used', '2024-02-03 23:00:00')) t(ticket_id, rider_id, fare, seats, state, sold_at);
CREATE TABLE tanks AS FROM (VALUES
  ('a', 1, 100, 7, DATE '2024-01-30'),
  ('a', 1, 80, 3, '2024-01-31'),
  ('b', 2, 50, 2, '2024-01-31'),
  ('a', 1, 60, 4, '2024-02-02')) t(tank, town_id, litres, cost, read_on);
