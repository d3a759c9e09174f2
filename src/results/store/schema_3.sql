-- Version 3.

-- Which world a run had. Earlier releases knew two generated worlds, of these fingerprints, and
-- derived none.
ALTER TABLE run ADD COLUMN world_kind TEXT NOT NULL DEFAULT 'own';
ALTER TABLE run ADD COLUMN world_variant TEXT; -- of a generated world
UPDATE run SET world_kind = 'generated', world_variant = 'standard'
WHERE world_fingerprint = 'a787b67f24704060';
UPDATE run SET world_kind = 'generated', world_variant = 'academy'
WHERE world_fingerprint = '32b14478a3be0a54';

DROP VIEW runs;
CREATE VIEW runs AS
SELECT id, scenario, label,
       strftime('%Y-%m-%dT%H:%M:%SZ', started_at, 'unixepoch') AS started_at,
       duration AS duration_seconds, clients, seed, server_kind,
       CASE WHEN status = 'running' AND strftime('%s', 'now') - written_at > 30
            THEN 'interrupted' ELSE status END AS status,
       scenario_fingerprint, world_fingerprint, binary_fingerprint, host_fingerprint,
       reason, started_at AS started_unix, server_address, server_version,
       CASE WHEN virtual_time THEN 'virtual' ELSE 'real' END AS clock,
       planted_leak, testbed, host, pruned, world_kind, world_variant
FROM run;

-- A survey has a row for each landblock on its list from the start, so that what it did not visit
-- is known however it ended. The rows are its findings: pruning keeps them. It is never a shard.

CREATE TABLE landblock (
    run_id INTEGER NOT NULL REFERENCES run,
    id INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    visits INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    objects INTEGER,
    arrival_ms REAL,
    tick_ms REAL,
    timing TEXT NOT NULL,
    rough_tick_ms REAL,
    creatures INTEGER,
    instances INTEGER,
    preloaded INTEGER NOT NULL,
    earlier_run INTEGER,
    detail TEXT,
    PRIMARY KEY (run_id, id)
) WITHOUT ROWID;

CREATE VIEW landblocks AS
SELECT run_id, printf('%04X', id) AS landblock, visits, failed, objects, arrival_ms, tick_ms,
       outcome, detail, creatures, instances, preloaded, timing = 'timed' AS timed, earlier_run
FROM landblock;

-- Operations that were still under way when their client left. Earlier releases dropped them.
ALTER TABLE interval ADD COLUMN unfinished INTEGER NOT NULL DEFAULT 0;
ALTER TABLE latency ADD COLUMN unfinished INTEGER NOT NULL DEFAULT 0;

DROP VIEW latencies;
CREATE VIEW latencies AS
SELECT run_id, operation, succeeded, failed, p50_ms, p95_ms, p99_ms, max_ms, own_p95_ms, unfinished
FROM latency WHERE stage = '';

DROP VIEW stage_latencies;
CREATE VIEW stage_latencies AS
SELECT run_id, stage, operation, succeeded, failed, p50_ms, p95_ms, p99_ms, max_ms, own_p95_ms,
       unfinished
FROM latency WHERE stage <> '';
