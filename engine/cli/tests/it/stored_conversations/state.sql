-- A dump of a backup that Quern 0.1.0 made, less its traces and audit.
BEGIN TRANSACTION;
CREATE TABLE audit (
    id             TEXT PRIMARY KEY,
    created_at     BIGINT NOT NULL,
    kind           TEXT NOT NULL,
    name           TEXT NOT NULL,
    caller         TEXT NOT NULL,
    correlation_id TEXT NOT NULL,
    dataset        TEXT,
    success        BIGINT NOT NULL,
    duration_ms    DOUBLE PRECISION NOT NULL,
    -- A JSON object.
    detail         TEXT NOT NULL
, grounds TEXT);
CREATE TABLE conversation_turns (
    trace_id   TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    session_id TEXT NOT NULL,
    caller     TEXT NOT NULL,
    dataset    TEXT,
    question   TEXT NOT NULL,
    status     TEXT NOT NULL,
    answer     TEXT NOT NULL,
    statement  TEXT,
    -- What a follow-up needs, as JSON that carries its own version.
    state      TEXT NOT NULL
, grounds TEXT);
INSERT INTO "conversation_turns" VALUES('01a2cc75-468f-72f5-89f8-b3c1124b62d5',1798726568437196,'s1','local','port','What is the catch of long trips?','answered','The catch where "long trip" holds is 430.','SELECT (sum(t1."landed")) AS "catch"
FROM "port"."trips" AS t1
WHERE (t1."hours" > 8)','{"turn":{"version":1,"plan":{"from":"port.trips","select":[{"metric":"catch"}],"filters":[{"defined":"long trip"}]}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:07.567287634Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"trips"},"columns":["hours","landed"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-4ada-741b-8f9d-ebd48382ed9e',1798726569927165,'s2','local','port','What is the average landed per month in grams?','answered','The average landed in g of trips for each month: 2024-01-01: 120000 g (1 row); 2024-02-01: 143333.3333 g (3 trips); 2024-03-01: 10000 g (1 row); 2025-03-01: 700000 g (1 row).','SELECT CAST(date_trunc(''month'', t1."day") AS DATE) AS "month", avg((CAST(t1."landed" AS DOUBLE) * 1e3 + 0e0)) AS "average_landed_in_g"
FROM "port"."trips" AS t1
GROUP BY CAST(date_trunc(''month'', t1."day") AS DATE)
ORDER BY CAST(date_trunc(''month'', t1."day") AS DATE)','{"turn":{"version":1,"plan":{"from":"port.trips","select":[{"column":"port.trips.day","period":"month"},{"aggregate":"avg","column":"port.trips.landed","unit":"g"}]}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:08.666910769Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"trips"},"columns":["day","landed"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-506d-7149-b8e0-b3784ba66237',1798726570534466,'s3','local','port','What percentage of boats are oak?','answered','The number of boats where hull is oak, as a percentage of the number of boats is 60%.','SELECT (100 * CAST(coalesce(max(g1.value0), 0) AS DOUBLE) / nullif(coalesce(max(g1.value1), 0), 0)) AS "percentage"
FROM (SELECT count(*) AS value0, NULL AS value1 FROM "port"."boats" AS b2 WHERE b2."hull" = $1
  UNION ALL SELECT NULL AS value0, count(*) AS value1 FROM "port"."boats" AS b3) AS g1','{"turn":{"version":1,"plan":{"from":"port.boats","select":[{"aggregate":"count","table":"port.boats","filters":[{"compare":{"term":{"column":"port.boats.hull"},"op":"eq","values":["oak"]}}],"divided_by":{"aggregate":"count","table":"port.boats"},"percent":true}]}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:10.093563968Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"boats"},"columns":["hull"]},{"table":{"source":"port","schema":null,"table":"boats"},"columns":[]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-5295-7052-aa96-5bda33411f4b',1798726571107211,'s4','local','port','What is the share of landed by town?','answered','The total landed, divided by the total landed overall for each boat town: Filey: 0.6032; Whitby: 0.3968.','SELECT g1.key0 AS "town", (CAST(max(g1.value0) AS DOUBLE) / nullif(max(w5.value1), 0)) AS "ratio"
FROM (SELECT b3."town" AS key0, sum(t2."landed") AS value0, NULL AS value1 FROM "port"."trips" AS t2 JOIN "port"."boats" AS b3 ON b3."id" = t2."boat_id" GROUP BY b3."town") AS g1
CROSS JOIN (SELECT NULL AS value0, sum(t4."landed") AS value1 FROM "port"."trips" AS t4) AS w5
GROUP BY g1.key0
ORDER BY g1.key0','{"turn":{"version":1,"plan":{"from":"port.trips","select":[{"column":"port.boats.town"},{"aggregate":"sum","column":"port.trips.landed","divided_by":{"aggregate":"sum","column":"port.trips.landed","all_groups":true}}]}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:10.645519841Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"trips"},"columns":["boat_id","landed"]},{"table":{"source":"port","schema":null,"table":"boats"},"columns":["id","town"]},{"table":{"source":"port","schema":null,"table":"trips"},"columns":["landed"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-54d0-743c-9959-25729dacafd4',1798726571523120,'s5','local','port','What is the ratio of landed to hours for each trip?','answered','The id and landed, divided by the hours of the trips: 1, 20; 2, 33.3333; 3, 8; 4, 4.1667; 5, 2.5; 6, 140.','SELECT t1."id" AS "id", (CAST(t1."landed" AS DOUBLE) / nullif(t1."hours", 0)) AS "ratio"
FROM "port"."trips" AS t1','{"turn":{"version":1,"plan":{"from":"port.trips","select":[{"column":"port.trips.id"},{"column":"port.trips.landed","divided_by":{"column":"port.trips.hours"}}]}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:11.216341305Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"trips"},"columns":["id","hours","landed"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-565d-72fb-9558-0d192f82dfba',1798726571929271,'s6','local','port','Which boats have no trips?','answered','The name of the boats where there is no trip: Skua; Tern.','SELECT b1."name" AS "name"
FROM "port"."boats" AS b1
WHERE NOT (EXISTS (SELECT 1 FROM "port"."trips" AS t2 WHERE t2."boat_id" = b1."id"))','{"turn":{"version":1,"plan":{"from":"port.boats","select":[{"column":"port.boats.name"}],"filters":[{"not":{"has":{"table":"port.trips"}}}]}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:11.613107183Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"boats"},"columns":["id","name"]},{"table":{"source":"port","schema":null,"table":"trips"},"columns":["boat_id"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-57fe-7504-8c9f-fe9e7adce2aa',1798726572346469,'s7','local','port','Which boats have a price above the average price?','answered','The name of the boats where price is above (the average price of boats): Guillemot; Petrel; Tern.','SELECT b1."name" AS "name"
FROM "port"."boats" AS b1
WHERE b1."price" > (SELECT i3.c0 FROM (SELECT avg(b2."price") AS c0 FROM "port"."boats" AS b2) AS i3)','{"turn":{"version":1,"plan":{"from":"port.boats","select":[{"column":"port.boats.name"}],"filters":[{"versus":{"term":{"column":"port.boats.price"},"op":"gt","plan":{"from":"port.boats","select":[{"aggregate":"avg","column":"port.boats.price"}]}}}]}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:12.030952948Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"boats"},"columns":["name","price"]},{"table":{"source":"port","schema":null,"table":"boats"},"columns":["price"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-59bf-752d-a57c-be21c3967645',1798726572835820,'s8','local','port','What is the cheapest boat in each town?','answered','The town and name of the boat with the lowest price in each town: Filey, Skua (price 20); Staithes, Tern (price 75); Whitby, Fulmar (price 40).','SELECT b1."town" AS "town", b1."name" AS "name"
FROM "port"."boats" AS b1
WHERE b1."price" IS NOT NULL
QUALIFY rank() OVER (PARTITION BY b1."town" ORDER BY b1."price") <= 1
ORDER BY b1."town", b1."price"','{"turn":{"version":1,"plan":{"from":"port.boats","select":[{"column":"port.boats.town"},{"column":"port.boats.name"}],"order_by":[{"term":{"column":"port.boats.price"},"descending":false}],"limit":1,"limit_per":[{"column":"port.boats.town"}]}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:12.479120079Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"boats"},"columns":["name","town","price"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-5b87-75a3-a8bb-b99e4c7f7e95',1798726573275064,'s9','local','port','Which boats have 0 trips?','answered','The name of the boats where number of trips is 0, counting those with none: Skua; Tern.','SELECT g1.key1 AS "name"
FROM (SELECT b2."id" AS key0, b2."name" AS key1, NULL AS value0 FROM "port"."boats" AS b2
  UNION ALL SELECT b4."id" AS key0, b4."name" AS key1, count(*) AS value0 FROM "port"."trips" AS t3 JOIN "port"."boats" AS b4 ON b4."id" = t3."boat_id" GROUP BY b4."id", b4."name") AS g1
GROUP BY g1.key0, g1.key1
HAVING coalesce(max(g1.value0), 0) = $1
ORDER BY g1.key1','{"turn":{"version":1,"plan":{"from":"port.boats","select":[{"column":"port.boats.name"}],"group_by":[{"column":"port.boats.id"}],"having":[{"compare":{"term":{"aggregate":"count","table":"port.trips"},"op":"eq","values":[0]}}],"keep_empty":true}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:12.935899208Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"boats"},"columns":["id","name"]},{"table":{"source":"port","schema":null,"table":"trips"},"columns":["boat_id"]},{"table":{"source":"port","schema":null,"table":"boats"},"columns":["id","name"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-5d4b-7684-adbb-48d8dde14015',1798726573699878,'s10','local','port','What is the average number of trips per month?','answered','The average number of trips for each month is 1.5.','SELECT avg(g2.c0) AS "average_number_of_trips"
FROM (SELECT count(*) AS c0
FROM "port"."trips" AS t1
GROUP BY CAST(date_trunc(''month'', t1."day") AS DATE)) AS g2','{"turn":{"version":1,"plan":{"from":"port.trips","select":[{"aggregate":"count","table":"port.trips"}],"group_by":[{"column":"port.trips.day","period":"month"}],"overall":"avg"}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:13.387664039Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"trips"},"columns":["day"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-5efe-747a-84ed-5f2a7401c8fe',1798726574142789,'s11','local','port','List the distinct hulls of boats in Staithes or with a price below 30','answered','The distinct hull where (town is Staithes or price is below 30): oak; steel.','SELECT DISTINCT b1."hull" AS "hull"
FROM "port"."boats" AS b1
WHERE (b1."town" = $1 OR b1."price" < $2)','{"turn":{"version":1,"plan":{"from":"port.boats","select":[{"column":"port.boats.hull"}],"filters":[{"any":[{"compare":{"term":{"column":"port.boats.town"},"op":"eq","values":["Staithes"]}},{"compare":{"term":{"column":"port.boats.price"},"op":"lt","values":[30]}}]}],"distinct":true}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:13.822850096Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"boats"},"columns":["town","hull","price"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-608b-7108-9396-a68de0b922a2',1798726574598010,'s12','local','port','Which boats have trips in both 2024 and 2025?','answered','The name of the boats where (there is some trip (where day is in 2024) and there is some trip (where day is in 2025)) is Petrel.','SELECT b1."name" AS "name"
FROM "port"."boats" AS b1
WHERE (EXISTS (SELECT 1 FROM "port"."trips" AS t2 WHERE t2."boat_id" = b1."id" AND (t2."day" >= $1 AND t2."day" < $2)) AND EXISTS (SELECT 1 FROM "port"."trips" AS t3 WHERE t3."boat_id" = b1."id" AND (t3."day" >= $3 AND t3."day" < $4)))','{"turn":{"version":1,"plan":{"from":"port.boats","select":[{"column":"port.boats.name"}],"filters":[{"all":[{"has":{"table":"port.trips","filters":[{"compare":{"term":{"column":"port.trips.day"},"op":"eq","values":["2024"]}}]}},{"has":{"table":"port.trips","filters":[{"compare":{"term":{"column":"port.trips.day"},"op":"eq","values":["2025"]}}]}}]}]}},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:14.220011184Z","hidden":[],"extent":{"reads":{"tables":[{"table":{"source":"port","schema":null,"table":"boats"},"columns":["id","name"]},{"table":{"source":"port","schema":null,"table":"trips"},"columns":["boat_id","day"]},{"table":{"source":"port","schema":null,"table":"trips"},"columns":["boat_id","day"]}],"uploads":null}}}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-626a-71bd-a90d-a08c37928949',1798726575071869,'s13','local','port','Which town has the highest price?','needs_clarification','That can be read in several ways. Which do you mean?',NULL,'{"turn":{"version":1,"choices":[{"option":"the town with the highest average price","plan":{"from":"port.boats","select":[{"column":"port.boats.town"}],"order_by":[{"term":{"aggregate":"avg","column":"port.boats.price"},"descending":true}],"limit":1}},{"option":"the town with the highest total price","plan":{"from":"port.boats","select":[{"column":"port.boats.town"}],"order_by":[{"term":{"aggregate":"sum","column":"port.boats.price"},"descending":true}],"limit":1}},{"option":"the town with the highest maximum price","plan":{"from":"port.boats","select":[{"column":"port.boats.town"}],"order_by":[{"term":{"aggregate":"max","column":"port.boats.price"},"descending":true}],"limit":1}}]},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:14.698799702Z","hidden":[],"extent":"anything"}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-6444-7690-aabe-b649132e08b8',1798726575651116,'s14','local','port','How many boats does Agnes have?','needs_clarification','That can be read in several ways. Which do you mean?',NULL,'{"turn":{"version":1,"choices":[{"option":"the number of boats where sailor name is Agnes, linked by port.boats.mate","plan":{"from":"port.boats","select":[{"aggregate":"count","table":"port.boats"}],"filters":[{"compare":{"term":{"column":"port.sailors.name"},"op":"eq","values":["Agnes"]}}],"via":["port.boats.mate"]}},{"option":"the number of boats where sailor name is Agnes, linked by port.boats.skipper","plan":{"from":"port.boats","select":[{"aggregate":"count","table":"port.boats"}],"filters":[{"compare":{"term":{"column":"port.sailors.name"},"op":"eq","values":["Agnes"]}}],"via":["port.boats.skipper"]}}]},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:15.172115102Z","hidden":[],"extent":"anything"}');
INSERT INTO "conversation_turns" VALUES('01a2cc75-6694-774f-8f17-d256441e9c4a',1798726576105248,'s15','local','port','What is the total by town?','needs_clarification','Which measure do you mean?',NULL,'{"turn":{"version":1,"choices":[{"option":"the total price of boats for each town","plan":{"from":"port.boats","select":[{"column":"port.boats.town"},{"aggregate":"sum","column":"port.boats.price"}]}}]},"by_the_loop":false,"options":[],"unrouted":null,"version":1}','{"began":"2026-12-31T14:16:15.764807724Z","hidden":[],"extent":"anything"}');
CREATE TABLE corrections (
    id         TEXT PRIMARY KEY,
    created_at BIGINT NOT NULL,
    caller     TEXT NOT NULL,
    dataset    TEXT NOT NULL,
    -- user or repair
    origin     TEXT NOT NULL,
    -- pending, approved or revoked
    status     TEXT NOT NULL,
    -- Who last changed the status.
    decided_by TEXT,
    -- The question, what was wrong and the correct approach, as JSON.
    lesson     TEXT NOT NULL
);
CREATE TABLE deleted_uploads (
    id          TEXT PRIMARY KEY,
    catalog     TEXT NOT NULL,
    uploaded_at BIGINT NOT NULL,
    deleted_at  BIGINT NOT NULL
);
CREATE TABLE observation_revisions (
    catalog  TEXT PRIMARY KEY,
    revision TEXT NOT NULL
);
CREATE TABLE observations (
    upload_id         TEXT NOT NULL,
    position          BIGINT NOT NULL,
    -- Hashes that find overlaps between uploads; null when there is no value.
    identity_hash     BIGINT,
    placement_hash    BIGINT,
    -- ISO 8601; null when only the year is known.
    observation_date  TEXT,
    observation_year  BIGINT,
    dimensions        TEXT NOT NULL,
    other_dimensions  TEXT,
    variable          TEXT NOT NULL,
    value             DOUBLE PRECISION,
    unit              TEXT,
    normalized_value  DOUBLE PRECISION,
    normalized_unit   TEXT,
    validation_status TEXT NOT NULL,
    -- Parted by commas.
    quality_flags     TEXT NOT NULL,
    source_sheet      TEXT,
    source_row_index  BIGINT NOT NULL,
    source_column     TEXT NOT NULL,
    source_cell       TEXT NOT NULL,
    PRIMARY KEY (upload_id, position)
);
CREATE TABLE quern_migrations (version BIGINT PRIMARY KEY, applied_at BIGINT NOT NULL);
INSERT INTO "quern_migrations" VALUES(1,1798726567615222);
INSERT INTO "quern_migrations" VALUES(2,1798726567615925);
INSERT INTO "quern_migrations" VALUES(3,1798726567616225);
INSERT INTO "quern_migrations" VALUES(4,1798726567616876);
CREATE TABLE saved_mappings (
    catalog    TEXT NOT NULL,
    name       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    shape      TEXT NOT NULL,
    mapping    TEXT NOT NULL,
    PRIMARY KEY (catalog, name)
);
CREATE TABLE staging_rows (
    upload_id     TEXT NOT NULL,
    position      BIGINT NOT NULL,
    block_id      TEXT NOT NULL,
    source_sheet  TEXT,
    source_column TEXT NOT NULL,
    source_cell   TEXT NOT NULL,
    written       TEXT,
    -- The row's date and dimension cells, as a JSON object by column.
    context       TEXT NOT NULL,
    PRIMARY KEY (upload_id, position)
);
CREATE TABLE traces (
    id             TEXT PRIMARY KEY,
    created_at     BIGINT NOT NULL,
    caller         TEXT NOT NULL,
    correlation_id TEXT NOT NULL,
    dataset        TEXT,
    status         TEXT NOT NULL,
    question       TEXT,
    statement      TEXT,
    -- The whole answer, as JSON.
    answer         TEXT NOT NULL
, grounds TEXT);
CREATE TABLE upload_files (
    upload_id TEXT PRIMARY KEY,
    content   BLOB NOT NULL
);
CREATE TABLE uploads (
    id                TEXT PRIMARY KEY,
    created_at        BIGINT NOT NULL,
    caller            TEXT NOT NULL,
    catalog           TEXT NOT NULL,
    status            TEXT NOT NULL,
    file_name         TEXT NOT NULL,
    mime_type         TEXT NOT NULL,
    size_bytes        BIGINT NOT NULL,
    sha256            TEXT NOT NULL,
    sheet_count       BIGINT NOT NULL,
    -- Equal for files with the same columns.
    shape             TEXT NOT NULL,
    observation_count BIGINT NOT NULL,
    parser_version    TEXT NOT NULL,
    previewed_at      BIGINT NOT NULL,
    -- Both JSON. The preview holds the sheet manifest.
    mapping           TEXT NOT NULL,
    preview           TEXT NOT NULL,
    UNIQUE (catalog, sha256)
);
CREATE INDEX traces_by_time ON traces (created_at);
CREATE INDEX audit_by_time ON audit (created_at);
CREATE INDEX audit_by_correlation ON audit (correlation_id);
CREATE INDEX conversation_turns_by_session ON conversation_turns (session_id, created_at);
CREATE INDEX conversation_turns_by_time ON conversation_turns (created_at);
CREATE INDEX corrections_by_dataset ON corrections (dataset, created_at);
COMMIT;
