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

-- The raw layer.
CREATE TABLE upload_files (
    upload_id TEXT PRIMARY KEY,
    content   BYTEA NOT NULL
);

-- What each observation's cells said, before anything was made of them.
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

-- The harmonized layer. Dimensions are JSON objects, so that a catalog can change without a migration.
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

-- A new random text with every change to a catalog's observations.
CREATE TABLE observation_revisions (
    catalog  TEXT PRIMARY KEY,
    revision TEXT NOT NULL
);

CREATE TABLE saved_mappings (
    catalog    TEXT NOT NULL,
    name       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    shape      TEXT NOT NULL,
    mapping    TEXT NOT NULL,
    PRIMARY KEY (catalog, name)
);
