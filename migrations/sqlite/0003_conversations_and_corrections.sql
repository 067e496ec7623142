-- One question and its reply. A session's id is private to its caller.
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
);
CREATE INDEX conversation_turns_by_session ON conversation_turns (session_id, created_at);
CREATE INDEX conversation_turns_by_time ON conversation_turns (created_at);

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
CREATE INDEX corrections_by_dataset ON corrections (dataset, created_at);
