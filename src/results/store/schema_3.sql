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

-- How each step of each bot went. The row with an empty name has the time of the bot's clients.
CREATE TABLE step (
    run_id INTEGER NOT NULL REFERENCES run,
    stage INTEGER NOT NULL,
    bot TEXT NOT NULL,
    name TEXT NOT NULL,
    done INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    skipped INTEGER NOT NULL,
    stops INTEGER NOT NULL,
    failing_seconds REAL NOT NULL,
    client_seconds REAL NOT NULL,
    PRIMARY KEY (run_id, stage, bot, name)
) WITHOUT ROWID;

CREATE VIEW steps AS
SELECT step.run_id, step.stage AS stage_number, step.bot, step.name AS step, step.done, step.failed,
       step.skipped, step.failing_seconds / clients.client_seconds AS failing_share
FROM step LEFT JOIN step AS clients
    ON (clients.run_id, clients.stage, clients.bot, clients.name)
     = (step.run_id, step.stage, step.bot, '')
WHERE step.name <> '';

-- The definitions by which a figure has its value. These figures of the first would have come out
-- the same by the second, or within a hundredth.
ALTER TABLE figure ADD COLUMN first_definition INTEGER NOT NULL DEFAULT 1;
ALTER TABLE figure ADD COLUMN last_definition INTEGER NOT NULL DEFAULT 1;
UPDATE figure SET last_definition = 2 WHERE CASE
    -- The final logoff is now in no figure.
    WHEN name GLOB 'logoff.*' THEN 0
    WHEN name GLOB '*.failure_rate' THEN 1
    -- Refusals were samples, and a bot's own timed steps were often left unfinished.
    WHEN name GLOB '*.p[59][059]' THEN EXISTS (
        SELECT 1 FROM latency
        WHERE latency.run_id = figure.run_id AND stage = '' AND failed = 0
          AND operation = substr(figure.name, 1, length(figure.name) - 4)
          AND operation IN ('login', 'create_character', 'enter_world', 'teleport', 'move', 'ping',
                            'jump', 'use', 'attack', 'chat', 'identify', 'pick_up', 'drop',
                            'recall', 'command'))
    WHEN name GLOB 'server.*.growth' THEN 1
    -- Laps were fitted across logins.
    WHEN name GLOB '*.growth' THEN NOT EXISTS (
        SELECT 1 FROM latency JOIN run ON run.id = latency.run_id
        WHERE run.id = figure.run_id AND stage = '' AND operation = 'login'
          AND succeeded > clients)
    -- Costs took in the six seconds of the final logoff.
    ELSE (SELECT duration >= 600 FROM run WHERE id = figure.run_id) END;

-- A search's answer becomes its figure.
INSERT OR IGNORE INTO figure
SELECT run_id, 'capacity.share_per_client', 'server', '%', share, share / 100, share * 0.08, 1, 2
FROM (SELECT run_id, 100.0 / CAST(replace(detail, 'at least ', '') AS INTEGER) AS share
      FROM verdict WHERE name = 'capacity' AND outcome = 'pass')
WHERE share > 0;
