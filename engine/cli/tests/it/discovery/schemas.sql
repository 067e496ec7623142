-- Each schema is followed by every link that discovery must propose for it, and it may propose no other.
-- `numbers` holds n from 1 to 300, and is gone before Quern sees the file.

-- schema: counters that merely overlap
CREATE TABLE shops AS SELECT n AS id, n % 5 + 1 AS stars, n % 40 + 1 AS num_rooms FROM numbers WHERE n <= 40;
CREATE TABLE parcels AS SELECT n AS id, n % 9 + 1 AS quantity, n % 40 + 1 AS amount_paid FROM numbers;
CREATE TABLE drivers AS SELECT n AS driver_id, 20 + n % 20 AS age, 'Room ' || n AS office FROM numbers WHERE n <= 40;

-- schema: roles, abbreviations and a hierarchy
CREATE TABLE departments AS SELECT n AS id, 'Unit ' || n AS title FROM numbers WHERE n <= 8;
CREATE TABLE people AS SELECT n AS id, n % 8 + 1 AS dept_id, nullif(n / 4, 0) AS manager_id FROM numbers WHERE n <= 60;
CREATE TABLE reviews AS
    SELECT n AS id, n % 60 + 1 AS person_id, n * 7 % 60 + 1 AS reviewing_person_id, n % 5 + 1 AS score FROM numbers;
-- link: people.dept_id -> departments.id
-- link: people.manager_id -> people.id
-- link: reviews.person_id -> people.id
-- link: reviews.reviewing_person_id -> people.id

-- schema: keys in other forms
CREATE TABLE accounts AS SELECT 'ACC-' || n AS account_no, 'user' || n || '@example.org' AS email FROM numbers WHERE n <= 50;
CREATE TABLE payments AS SELECT n AS id, '#' || (n % 50 + 1) AS account_ref FROM numbers;
CREATE TABLE items AS SELECT n AS item_id FROM numbers WHERE n <= 30;
CREATE TABLE stock AS SELECT printf('%05d', n % 30 + 1) AS item_code, n % 7 AS shelf FROM numbers;
CREATE TABLE colours AS SELECT char(96 + n) || 'x' || char(96 + n) AS code FROM numbers WHERE n <= 20;
CREATE TABLE paints AS SELECT n AS id, upper(char(97 + n % 20) || 'x' || char(97 + n % 20)) AS colour FROM numbers;
-- link: paints.colour -> colours.code with fold-case
-- link: payments.account_ref -> accounts.account_no with strip-prefix, trim
-- link: stock.item_code -> items.item_id with unpad

-- schema: names with a table's prefix, or run together
CREATE TABLE customer AS SELECT n AS c_custkey, n % 25 AS c_rank FROM numbers WHERE n <= 50;
CREATE TABLE orders AS SELECT n AS o_orderkey, n % 33 + 1 AS o_custkey FROM numbers WHERE n <= 100;
CREATE TABLE appsupplier AS SELECT n AS appsuppid FROM numbers WHERE n <= 12;
CREATE TABLE lineitem AS
    SELECT n % 100 + 1 AS l_orderkey, n / 100 + 1 AS l_linenumber, n % 7 + 1 AS applinesuppid FROM numbers;
-- link: lineitem.applinesuppid -> appsupplier.appsuppid
-- link: lineitem.l_orderkey -> orders.o_orderkey
-- link: orders.o_custkey -> customer.c_custkey

-- schema: natural keys, and a table that repeats them
CREATE TABLE region AS SELECT char(64 + n) || 'shire' AS region_name, n * 1000 AS area FROM numbers WHERE n <= 20;
CREATE TABLE climate AS SELECT region_name, area / 7.0 AS rain FROM region;
CREATE TABLE town AS SELECT n AS id, char(65 + n % 12) || 'shire' AS region_name FROM numbers;
-- link: climate.region_name -> region.region_name
-- link: town.region_name -> region.region_name

-- schema: a copy of a name beside its key, and some orphans
CREATE TABLE clients AS SELECT n AS id, char(64 + n) || 'son' AS name FROM numbers WHERE n <= 20;
CREATE TABLE visits AS SELECT n AS id, n % 25 + 1 AS client_id, char(65 + n % 20) || 'son' AS client_name FROM numbers;
-- link: visits.client_id -> clients.id

-- schema: a clear name whose keys are of something else
CREATE TABLE users AS SELECT n AS id FROM numbers WHERE n <= 20;
CREATE TABLE events AS SELECT n AS id, 9000 + n % 30 AS user_id FROM numbers;

-- schema: a composite key
CREATE TABLE seats (hall TEXT, place INTEGER, price REAL, PRIMARY KEY (hall, place));
INSERT INTO seats SELECT char(65 + n % 3), n / 3, 9.5 FROM numbers WHERE n <= 30;
CREATE TABLE tickets AS SELECT n AS id, hall, place FROM seats, numbers WHERE n <= 2;
-- link: tickets.hall, tickets.place -> seats.hall, seats.place

-- schema: shards that number their rows apart, and a table that extends another
CREATE TABLE sales_2023 AS SELECT n AS id, n % 7 AS amount FROM numbers WHERE n <= 80;
CREATE TABLE sales_2024 AS SELECT n AS id, n % 9 AS amount FROM numbers WHERE n <= 80;
CREATE TABLE boat_names AS SELECT n AS hull_id, 'Boat ' || n AS title FROM numbers WHERE n <= 70;
CREATE TABLE boat_sizes AS SELECT n AS id, n % 13 AS length FROM numbers WHERE n <= 70;
-- link: boat_sizes.id -> boat_names.hull_id

-- schema: the parts of a composite foreign key, and a counter with a few lettered keys
CREATE TABLE tenants AS SELECT n AS id FROM numbers WHERE n <= 3;
CREATE TABLE routes (tenant_id INTEGER, code TEXT, PRIMARY KEY (tenant_id, code));
INSERT INTO routes SELECT n % 3 + 1, iif(n < 39, n, 'SPARE_' || char(40 + n)) FROM numbers WHERE n <= 40;
CREATE TABLE stops (tenant_id INTEGER, route_code TEXT, FOREIGN KEY (tenant_id, route_code) REFERENCES routes);
INSERT INTO stops SELECT tenant_id, code FROM routes, numbers WHERE n <= 2;
CREATE TABLE steps AS SELECT n % 6 + 1 AS step_number FROM numbers;
-- link: routes.tenant_id -> tenants.id
-- link: stops.tenant_id -> tenants.id

-- schema: a counter too large to read, whose sample has gaps
CREATE TABLE events (id INTEGER PRIMARY KEY);
INSERT INTO events SELECT a.n * 3600 + b.n * 12 + c.n FROM numbers a, numbers b, numbers c WHERE c.n <= 12;
CREATE TABLE alarms AS SELECT n * 3500 + 4000 AS event_id, 4000 + n % 150 * 7 AS sensor_code FROM numbers;
-- link: alarms.event_id -> events.id

-- schema: a key under another word for its table, to which other keys lead too
CREATE TABLE raw_customers AS SELECT n AS id FROM numbers WHERE n <= 100;
CREATE TABLE raw_stores AS SELECT n AS id FROM numbers WHERE n <= 100;
CREATE TABLE raw_orders AS SELECT n AS id, n * n % 99 + 1 AS user_id FROM numbers WHERE n <= 99;
CREATE TABLE raw_payments AS SELECT n AS id, n % 99 + 1 AS order_id FROM numbers WHERE n <= 113;
CREATE TABLE notes AS SELECT n % 12 + 1 AS customer_id, n % 6 + 1 AS user_id FROM numbers;
-- link: notes.customer_id -> raw_customers.id
-- link: raw_orders.user_id -> raw_customers.id
-- link: raw_payments.order_id -> raw_orders.id

-- schema: another word, where it has a table of its own
CREATE TABLE users (id INTEGER PRIMARY KEY);
CREATE TABLE customers AS SELECT n AS id FROM numbers WHERE n <= 40;
CREATE TABLE logins AS SELECT n % 40 + 1 AS user_id FROM numbers;

-- schema: many keys that are spread over the only table they fit, and a few that fit it too
CREATE TABLE people AS SELECT n AS id FROM numbers WHERE n <= 100;
CREATE TABLE loans AS SELECT n % 33 * 3 + 3 AS borrower_id, n % 4 * 30 + 9 AS desk_id FROM numbers;
-- link: loans.borrower_id -> people.id

-- schema: sheets that know a row by its name, and a copy of the name where keys lead
CREATE TABLE categories AS SELECT n AS category_id, char(64 + n) || 'ware' AS category_name FROM numbers WHERE n <= 8;
CREATE TABLE products AS SELECT n AS id, char(64 + n) || 'let' AS name, n % 8 + 1 AS category_id FROM numbers WHERE n <= 20;
CREATE TABLE sales AS SELECT products.id AS product_id, category_name FROM products JOIN categories USING (category_id);
CREATE TABLE budget_2023 AS SELECT category_name AS Category, 1.5 AS Jan FROM categories UNION ALL SELECT 'Total', 12;
CREATE TABLE budget_2024 AS SELECT upper(category_name) AS Category, 2.5 AS Jan FROM categories;
CREATE TABLE summary_2023 AS SELECT 'All' AS Category;
CREATE TABLE summary_2024 AS SELECT 'All' AS Category;
CREATE TABLE targets AS SELECT category_name AS "Category name", 2.5 AS Jan FROM categories;
CREATE TABLE recalls AS SELECT name AS "Product Name" FROM products, numbers WHERE id <= 6 AND n <= 2;
-- link: budget_2023.Category -> categories.category_name
-- link: budget_2024.Category -> categories.category_name with fold-case
-- link: products.category_id -> categories.category_id
-- link: recalls.Product Name -> products.name
-- link: sales.product_id -> products.id
-- link: targets.Category name -> categories.category_name
