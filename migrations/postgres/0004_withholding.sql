-- What each record rests on, as JSON, so that it can be withheld when that is hidden or deleted.
-- Null where it was not noted.
ALTER TABLE traces ADD COLUMN grounds TEXT;
ALTER TABLE audit ADD COLUMN grounds TEXT;
ALTER TABLE conversation_turns ADD COLUMN grounds TEXT;

-- All that is kept of a deleted upload: the time in which a record may have quoted it.
CREATE TABLE deleted_uploads (
    id          TEXT PRIMARY KEY,
    catalog     TEXT NOT NULL,
    uploaded_at BIGINT NOT NULL,
    deleted_at  BIGINT NOT NULL
);
