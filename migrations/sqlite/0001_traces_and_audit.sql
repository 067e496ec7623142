-- Times are microseconds since 1970, in UTC.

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
);
CREATE INDEX traces_by_time ON traces (created_at);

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
);
CREATE INDEX audit_by_time ON audit (created_at);
CREATE INDEX audit_by_correlation ON audit (correlation_id);
