#pragma once

// The project format. A released version never changes: a new one gets a migration.

namespace lockstep::schema {

inline constexpr int applicationId = 0x4C4B5350; // "LKSP"

inline constexpr const char* tables = R"sql(
CREATE TABLE dataset (
    name        TEXT NOT NULL,
    sha256      TEXT NOT NULL,
    made_up     INTEGER NOT NULL,
    has_sellers INTEGER NOT NULL,
    rating_low  REAL NOT NULL,
    rating_high REAL NOT NULL,
    rows_merged INTEGER NOT NULL,
    revision    INTEGER NOT NULL -- how often the reviews or their sellers have changed
) STRICT;
-- What was appended, numbered from 1.
CREATE TABLE batches (
    number           INTEGER PRIMARY KEY,
    name             TEXT NOT NULL,
    sha256           TEXT NOT NULL,
    time             INTEGER NOT NULL,
    rows_kept        INTEGER NOT NULL,
    rows_merged      INTEGER NOT NULL,
    rows_edited      INTEGER NOT NULL,
    rows_rejected    INTEGER NOT NULL,
    decisions_before INTEGER NOT NULL
) STRICT;
-- A row if the data changed after an analysis. What that had found is the arrays baseline/….
CREATE TABLE baseline (batches INTEGER NOT NULL) STRICT;
-- A row if the dataset is a graph. The rest of it is the arrays graph/….
CREATE TABLE graph (features INTEGER NOT NULL, normal_class INTEGER NOT NULL) STRICT;
CREATE TABLE import_settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE first_import_settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE import_warnings (text TEXT NOT NULL) STRICT;
CREATE TABLE rejected (
    source TEXT NOT NULL CHECK (source IN ('log', 'catalog', 'sellers', 'reviewers')), -- the last two are labels
    file   TEXT NOT NULL,
    line   INTEGER NOT NULL,
    reason TEXT NOT NULL,
    text   TEXT NOT NULL
) STRICT;

-- Arrays and findings refer to an id by its position here.
CREATE TABLE ids (
    role     TEXT NOT NULL CHECK (role IN ('reviewers', 'products', 'sellers')),
    position INTEGER NOT NULL,
    id       TEXT NOT NULL,
    PRIMARY KEY (role, position)
) STRICT, WITHOUT ROWID;
CREATE TABLE labels (
    role    TEXT NOT NULL CHECK (role IN ('reviewers', 'sellers')),
    id      TEXT NOT NULL,
    abusive INTEGER NOT NULL,
    part    TEXT NOT NULL CHECK (part IN ('training', 'validation', 'held-out')),
    PRIMARY KEY (role, id)
) STRICT, WITHOUT ROWID;
CREATE TABLE label_abuses (
    role  TEXT NOT NULL,
    id    TEXT NOT NULL,
    abuse TEXT NOT NULL,
    PRIMARY KEY (role, id, abuse),
    FOREIGN KEY (role, id) REFERENCES labels ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Row-major and little-endian. Names are paths: reviews/time, runs/2/embedding, findings/sellers/score.
CREATE TABLE arrays (
    name    TEXT PRIMARY KEY,
    type    TEXT NOT NULL CHECK (type IN ('u8', 'i32', 'i64', 'f32')),
    rows    INTEGER NOT NULL,
    columns INTEGER NOT NULL
) STRICT;
CREATE TABLE array_chunks (
    array    TEXT NOT NULL REFERENCES arrays ON DELETE CASCADE,
    position INTEGER NOT NULL,
    crc      INTEGER NOT NULL, -- zlib's CRC-32 of the bytes
    bytes    BLOB NOT NULL,
    PRIMARY KEY (array, position)
) STRICT;

CREATE TABLE runs (
    id         INTEGER PRIMARY KEY,
    model      TEXT NOT NULL,
    seed       INTEGER NOT NULL,
    device     TEXT NOT NULL,
    ending     TEXT NOT NULL,
    kept_epoch INTEGER NOT NULL,
    seconds    REAL NOT NULL,
    test_auc   REAL,
    map_fitted INTEGER NOT NULL,
    name       TEXT NOT NULL,
    split      TEXT NOT NULL,
    split_seed INTEGER NOT NULL,
    continues  INTEGER NOT NULL, -- the run that it went on from, or 0
    swept      TEXT NOT NULL,    -- its sweep's settings, with spaces between
    scoring_seconds REAL NOT NULL,
    parameters      INTEGER NOT NULL,
    hidden_units    INTEGER NOT NULL,
    dead_units      INTEGER NOT NULL,
    changes_since   INTEGER NOT NULL -- of the log
) STRICT;
-- Work under way. A row whose process is gone was interrupted.
CREATE TABLE work (
    what     TEXT NOT NULL, -- 'analysis', or a model
    seed     INTEGER NOT NULL,
    started  INTEGER NOT NULL,
    process  INTEGER NOT NULL,
    identity TEXT NOT NULL, -- the key of the claim that the process holds while it lives
    PRIMARY KEY (what, seed)
) STRICT;
CREATE TABLE run_settings (
    run   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    key   TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run, key)
) STRICT;

CREATE TABLE findings (complete INTEGER NOT NULL, decisions_learnt INTEGER NOT NULL) STRICT;
CREATE TABLE finding_runs (run INTEGER PRIMARY KEY REFERENCES runs) STRICT;
CREATE TABLE lessons (
    role      TEXT PRIMARY KEY CHECK (role IN ('reviewers', 'sellers')),
    auc       REAL NOT NULL,
    plain_auc REAL NOT NULL
) STRICT;
-- The rings, whose explanation is empty, and after them the explained patterns.
CREATE TABLE rings (
    rank        INTEGER PRIMARY KEY,
    kind        TEXT NOT NULL CHECK (kind IN ('praise', 'attack', 'mixed')),
    score       REAL NOT NULL,
    lift        REAL NOT NULL,
    explanation TEXT NOT NULL,
    proposers   TEXT NOT NULL,
    id          TEXT NOT NULL
) STRICT;
CREATE TABLE ring_members (
    ring     INTEGER NOT NULL REFERENCES rings ON DELETE CASCADE,
    reviewer INTEGER NOT NULL,
    hits     INTEGER NOT NULL,
    reviews  INTEGER NOT NULL,
    expected REAL NOT NULL,
    evidence REAL NOT NULL,
    PRIMARY KEY (ring, reviewer)
) STRICT;
CREATE TABLE ring_slots (
    ring      INTEGER NOT NULL REFERENCES rings ON DELETE CASCADE,
    product   INTEGER NOT NULL,
    first_day INTEGER NOT NULL,
    last_day  INTEGER NOT NULL,
    hits      INTEGER NOT NULL,
    reviews   INTEGER NOT NULL,
    expected  REAL NOT NULL,
    evidence  REAL NOT NULL,
    PRIMARY KEY (ring, product, first_day)
) STRICT;
CREATE TABLE bursts (
    seller            INTEGER PRIMARY KEY,
    product           INTEGER NOT NULL,
    first_day         INTEGER NOT NULL,
    last_day          INTEGER NOT NULL,
    reviews           INTEGER NOT NULL,
    expected          REAL NOT NULL,
    one_offs          INTEGER NOT NULL,
    expected_one_offs REAL NOT NULL,
    evidence          REAL NOT NULL
) STRICT;

-- What analysts did, numbered from 1. Times are seconds since 1970 in UTC.
CREATE TABLE decisions (
    number   INTEGER PRIMARY KEY,
    time     INTEGER NOT NULL,
    analyst  TEXT NOT NULL,
    act      TEXT NOT NULL,
    status   TEXT NOT NULL,
    note     TEXT NOT NULL,
    ring     TEXT NOT NULL,
    new_ring TEXT NOT NULL,
    reverses INTEGER NOT NULL -- the decision that is undone or redone, or 0
) STRICT;

CREATE TABLE decision_entries (
    decision INTEGER NOT NULL REFERENCES decisions,
    position INTEGER NOT NULL,
    role     TEXT NOT NULL CHECK (role IN ('seller', 'reviewer', 'ring')),
    id       TEXT NOT NULL,
    score    REAL NOT NULL,
    rank     INTEGER NOT NULL,
    evidence TEXT NOT NULL,
    PRIMARY KEY (decision, position)
) STRICT;

CREATE TABLE decision_reviews (
    decision  INTEGER NOT NULL,
    entry     INTEGER NOT NULL,
    reviewer  TEXT NOT NULL,
    product   TEXT NOT NULL,
    seller    TEXT NOT NULL,
    rating    REAL,
    time      INTEGER,
    review_id TEXT NOT NULL,
    FOREIGN KEY (decision, entry) REFERENCES decision_entries
) STRICT;
CREATE INDEX decision_reviews_by_decision ON decision_reviews (decision);

-- A row if sellers were named later. Until then, a decision's "seller" was a product.
CREATE TABLE sellers_named (decisions_before INTEGER NOT NULL) STRICT;

CREATE TABLE view_state (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
)sql";

/// The tables that format 2 adds to those above.
inline constexpr const char* tablesOfFormat2 = R"sql(
-- A row if the findings' chance knew tastes. The columns are those of ChanceTail.
CREATE TABLE chance_tail (threshold REAL NOT NULL, near_misses INTEGER NOT NULL, excess REAL NOT NULL) STRICT;
-- How many groups as strong chance would give, for those of which that is known.
CREATE TABLE false_rings (ring INTEGER PRIMARY KEY REFERENCES rings ON DELETE CASCADE, expected REAL NOT NULL) STRICT;
-- The reviews and the products that a clue names are the arrays findings/rings/RING/clues/POSITION/….
CREATE TABLE clues (
    ring     INTEGER NOT NULL REFERENCES rings ON DELETE CASCADE,
    position INTEGER NOT NULL,
    key      TEXT NOT NULL,
    weight   REAL NOT NULL,
    counts   TEXT NOT NULL, -- a JSON object of numbers
    answers  TEXT NOT NULL,
    decisive INTEGER NOT NULL,
    PRIMARY KEY (ring, position)
) STRICT;

-- The columns are those of MarketSign.
CREATE TABLE market_signs (
    seller    INTEGER PRIMARY KEY,
    product   INTEGER NOT NULL,
    first_day INTEGER NOT NULL,
    last_day  INTEGER NOT NULL,
    reviews   INTEGER NOT NULL,
    linked    INTEGER NOT NULL,
    expected  REAL NOT NULL,
    evidence  REAL NOT NULL
) STRICT;
-- Products whose reviews went to another seller, oldest first.
CREATE TABLE moves (
    product          TEXT NOT NULL,
    old_seller       TEXT NOT NULL,
    new_seller       TEXT NOT NULL,
    decisions_before INTEGER NOT NULL
) STRICT;
-- Digests of the imported files' places, names, sizes and times, so that no output replaces one.
CREATE TABLE input_marks (mark TEXT PRIMARY KEY) STRICT;

-- A side table's ids and cells are the arrays sides/POSITION/….
CREATE TABLE side_tables (position INTEGER PRIMARY KEY, file TEXT NOT NULL, about TEXT NOT NULL) STRICT;
CREATE TABLE first_flagged (seller TEXT PRIMARY KEY, time INTEGER NOT NULL) STRICT;

-- The entries as they were, but with more roles.
CREATE TABLE earlier_entries AS SELECT * FROM decision_entries;
DROP TABLE decision_entries;
CREATE TABLE decision_entries (
    decision INTEGER NOT NULL REFERENCES decisions,
    position INTEGER NOT NULL,
    role     TEXT NOT NULL,
    id       TEXT NOT NULL,
    score    REAL NOT NULL,
    rank     INTEGER NOT NULL,
    evidence TEXT NOT NULL,
    PRIMARY KEY (decision, position)
) STRICT;
INSERT INTO decision_entries SELECT * FROM earlier_entries;
DROP TABLE earlier_entries;
-- For the decisions that have any. An attached file is the array attachments/DECISION.
CREATE TABLE decision_details (
    decision INTEGER PRIMARY KEY REFERENCES decisions,
    detail   TEXT NOT NULL,
    refers   TEXT NOT NULL,
    day      INTEGER NOT NULL
) STRICT;
-- For those that were merged in. The columns are those of Origin, with its lists as JSON arrays.
CREATE TABLE decision_origins (
    decision INTEGER PRIMARY KEY REFERENCES decisions,
    after    TEXT NOT NULL,
    batches  TEXT NOT NULL,
    moves    INTEGER NOT NULL
) STRICT;
CREATE TABLE decision_ids (
    decision INTEGER PRIMARY KEY REFERENCES decisions,
    id       TEXT NOT NULL UNIQUE,
    follows  TEXT NOT NULL
) STRICT;
CREATE TABLE decision_clues (
    decision INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    position INTEGER NOT NULL,
    ring     TEXT NOT NULL,
    key      TEXT NOT NULL,
    weight   REAL NOT NULL,
    counts   TEXT NOT NULL, -- a JSON object of numbers
    products TEXT NOT NULL, -- a JSON array of ids
    answers  TEXT NOT NULL,
    decisive INTEGER NOT NULL,
    PRIMARY KEY (decision, entry, position),
    FOREIGN KEY (decision, entry) REFERENCES decision_entries
) STRICT;
)sql";

} // namespace lockstep::schema
