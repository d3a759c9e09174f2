-- Version 2: shards. A run that is one shard has one row here, and a merged run one for each shard
-- that it was made of.

CREATE TABLE shard (
    run_id INTEGER NOT NULL REFERENCES run,
    number INTEGER NOT NULL, -- from 1
    count INTEGER NOT NULL,
    clients INTEGER NOT NULL,
    start_at REAL, -- Unix time
    lead REAL NOT NULL,
    own_standin INTEGER NOT NULL,
    late REAL,
    server_clock REAL,
    merged INTEGER NOT NULL,
    clock_behind REAL,
    ended_early INTEGER NOT NULL,
    generator_failed INTEGER NOT NULL,
    PRIMARY KEY (run_id, number)
) WITHOUT ROWID;

CREATE VIEW shards AS
SELECT run_id, number AS shard, count AS shard_count, merged, clients,
       strftime('%Y-%m-%dT%H:%M:%SZ', start_at, 'unixepoch') AS start_at,
       late AS late_seconds, clock_behind AS clock_behind_seconds
FROM shard;
