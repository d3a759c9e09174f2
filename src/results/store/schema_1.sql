-- Version 1. A released migration never changes; the next one is a file of its own.
-- The tables are private. The views are public, and portalstorm-database(5) describes them.

CREATE TABLE run (
    id INTEGER PRIMARY KEY,
    scenario TEXT NOT NULL,
    label TEXT,
    testbed TEXT,
    started_at INTEGER NOT NULL, -- Unix time
    seed INTEGER NOT NULL,
    clients INTEGER NOT NULL,
    virtual_time INTEGER NOT NULL,
    planted_leak TEXT,
    server_kind TEXT NOT NULL,
    server_address TEXT,
    server_version TEXT,
    scenario_fingerprint TEXT,
    world_fingerprint TEXT,
    binary_fingerprint TEXT,
    host_fingerprint TEXT,
    host TEXT,
    status TEXT NOT NULL DEFAULT 'running',
    reason TEXT,
    duration REAL NOT NULL DEFAULT 0,
    written_at INTEGER NOT NULL, -- Unix time of the last commit
    pruned INTEGER NOT NULL DEFAULT 0
);

-- Apart from `run`, which every commit rewrites.
CREATE TABLE run_scenario (run_id INTEGER PRIMARY KEY REFERENCES run, json TEXT);

CREATE TABLE run_meta (
    run_id INTEGER NOT NULL REFERENCES run,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, key)
) WITHOUT ROWID;

-- What the scenario asks of the run.
CREATE TABLE demand (
    run_id INTEGER NOT NULL REFERENCES run,
    kind TEXT NOT NULL, -- threshold or required
    text TEXT NOT NULL,
    UNIQUE (run_id, kind, text)
);

CREATE TABLE stage (
    run_id INTEGER NOT NULL REFERENCES run,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    began REAL NOT NULL,
    ended REAL NOT NULL, -- as planned, until the stage is over
    clients INTEGER NOT NULL,
    warm_up INTEGER NOT NULL,
    drain INTEGER NOT NULL,
    PRIMARY KEY (run_id, number)
) WITHOUT ROWID;

-- The counters of one moment are one JSON array, a fifth of the size of a row for each. A counter's
-- slot is its index in every such array of this file; null, or the array's end, is "not measured".
CREATE TABLE counter_kind (
    slot INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    unit TEXT NOT NULL,
    kind TEXT NOT NULL,
    scope TEXT NOT NULL,
    description TEXT NOT NULL
);

CREATE TABLE sample (
    run_id INTEGER NOT NULL REFERENCES run,
    elapsed REAL NOT NULL,
    sums TEXT NOT NULL,
    client_maxima TEXT NOT NULL
);
CREATE INDEX sample_of_run ON sample (run_id, elapsed);

CREATE TABLE checkpoint (
    run_id INTEGER NOT NULL REFERENCES run,
    elapsed REAL NOT NULL,
    client INTEGER NOT NULL,
    lap INTEGER NOT NULL,
    place TEXT NOT NULL,
    ledger TEXT NOT NULL
);
CREATE INDEX checkpoint_of_run ON checkpoint (run_id);

CREATE TABLE drain (
    run_id INTEGER NOT NULL REFERENCES run,
    elapsed REAL NOT NULL,
    collected INTEGER NOT NULL,
    counters TEXT NOT NULL
);

-- The histograms are in the stored form of metrics/histogram.h.
CREATE TABLE interval (
    run_id INTEGER NOT NULL REFERENCES run,
    serial INTEGER NOT NULL,
    stage INTEGER NOT NULL,
    operation TEXT NOT NULL,
    began REAL NOT NULL,
    ended REAL NOT NULL,
    succeeded INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    durations BLOB NOT NULL,
    own_shares BLOB NOT NULL,
    UNIQUE (run_id, serial)
);

-- The percentiles of the intervals so far, kept up by the writer since SQL cannot merge histograms.
CREATE TABLE latency (
    run_id INTEGER NOT NULL REFERENCES run,
    stage TEXT NOT NULL, -- empty for the whole run
    operation TEXT NOT NULL,
    succeeded INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    p50_ms REAL,
    p95_ms REAL,
    p99_ms REAL,
    max_ms REAL,
    own_p95_ms REAL,
    UNIQUE (run_id, stage, operation)
);

CREATE TABLE event (
    run_id INTEGER NOT NULL REFERENCES run,
    elapsed REAL NOT NULL,
    client INTEGER,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    failure INTEGER NOT NULL
);
CREATE INDEX event_of_run ON event (run_id);

CREATE TABLE frame (
    run_id INTEGER NOT NULL REFERENCES run,
    elapsed REAL NOT NULL,
    client INTEGER NOT NULL,
    lap INTEGER NOT NULL,
    place TEXT NOT NULL,
    latest INTEGER NOT NULL, -- 0 for the first of this client at this place
    png BLOB NOT NULL,
    UNIQUE (run_id, place, client, latest)
);

CREATE TABLE verdict (
    run_id INTEGER NOT NULL REFERENCES run,
    name TEXT NOT NULL,
    outcome TEXT NOT NULL,
    detail TEXT NOT NULL,
    UNIQUE (run_id, name)
);

CREATE TABLE figure (
    run_id INTEGER NOT NULL REFERENCES run,
    name TEXT NOT NULL,
    side TEXT NOT NULL,
    unit TEXT NOT NULL,
    value REAL NOT NULL,
    resolution REAL NOT NULL,
    noise REAL NOT NULL,
    UNIQUE (run_id, name)
);

CREATE TABLE acceptance (
    run_id INTEGER NOT NULL REFERENCES run,
    figure TEXT NOT NULL,
    PRIMARY KEY (run_id, figure)
) WITHOUT ROWID;

-- A killed process cannot say that it is gone. portalstorm knows at once, from a lock; any other
-- reader knows when the commits have stopped for half a minute.
CREATE VIEW runs AS
SELECT id, scenario, label,
       strftime('%Y-%m-%dT%H:%M:%SZ', started_at, 'unixepoch') AS started_at,
       duration AS duration_seconds, clients, seed, server_kind,
       CASE WHEN status = 'running' AND strftime('%s', 'now') - written_at > 30
            THEN 'interrupted' ELSE status END AS status,
       scenario_fingerprint, world_fingerprint, binary_fingerprint, host_fingerprint,
       reason, started_at AS started_unix, server_address, server_version,
       CASE WHEN virtual_time THEN 'virtual' ELSE 'real' END AS clock,
       planted_leak, testbed, host, pruned
FROM run;

CREATE VIEW scenarios AS SELECT run_id, json FROM run_scenario;

CREATE VIEW meta AS SELECT run_id, key, value FROM run_meta;

CREATE VIEW stages AS
SELECT run_id, number, name, began AS start_seconds, ended AS end_seconds, clients, warm_up, drain
FROM stage;

CREATE VIEW counter_kinds AS SELECT name, unit, kind, description, scope FROM counter_kind;

CREATE VIEW counters AS
SELECT run_id, elapsed AS elapsed_seconds, name,
       json_extract(sums, '$[' || slot || ']') AS value,
       json_extract(client_maxima, '$[' || slot || ']') AS client_max
FROM sample CROSS JOIN counter_kind
WHERE value IS NOT NULL;

CREATE VIEW checkpoints AS
SELECT run_id, client, elapsed AS elapsed_seconds, lap, place, name,
       json_extract(ledger, '$[' || slot || ']') AS value
FROM checkpoint CROSS JOIN counter_kind
WHERE value IS NOT NULL;

CREATE VIEW drains AS
SELECT run_id, elapsed AS elapsed_seconds, collected, name,
       json_extract(counters, '$[' || slot || ']') AS value
FROM drain CROSS JOIN counter_kind
WHERE value IS NOT NULL;

CREATE VIEW latencies AS
SELECT run_id, operation, succeeded, failed, p50_ms, p95_ms, p99_ms, max_ms, own_p95_ms
FROM latency WHERE stage = '';

CREATE VIEW stage_latencies AS
SELECT run_id, stage, operation, succeeded, failed, p50_ms, p95_ms, p99_ms, max_ms, own_p95_ms
FROM latency WHERE stage <> '';

CREATE VIEW events AS
SELECT run_id, elapsed AS elapsed_seconds, client, kind, detail, failure FROM event;

CREATE VIEW frames AS
SELECT run_id, client, elapsed AS elapsed_seconds, lap, place, png FROM frame;

CREATE VIEW verdicts AS SELECT run_id, name, outcome, detail FROM verdict;

CREATE VIEW figures AS SELECT run_id, name, side, unit, value FROM figure;
