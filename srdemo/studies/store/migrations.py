"""The database's schema, as migrations.

Entry N takes a database from version N to N + 1. An entry that has been released never changes.
"""

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE ratings (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            study TEXT NOT NULL,
            rater TEXT NOT NULL,
            batch TEXT NOT NULL,
            position INTEGER NOT NULL,
            criterion TEXT NOT NULL,
            system TEXT NOT NULL,
            segment INTEGER NOT NULL,
            item_type TEXT NOT NULL,
            score INTEGER NOT NULL CHECK (score BETWEEN 0 AND 100),
            started_at TEXT NOT NULL,
            submitted_at TEXT NOT NULL,
            track TEXT NOT NULL,
            output TEXT NOT NULL,
            reference TEXT NOT NULL,
            signature TEXT NOT NULL,
            UNIQUE (study, rater, batch, position)
        )""",
        "CREATE INDEX ratings_by_study ON ratings (study, id)",
        """CREATE TABLE explore_segments (
            segment INTEGER PRIMARY KEY,
            source TEXT NOT NULL UNIQUE
        )""",
        """CREATE TABLE logs (
            study TEXT PRIMARY KEY,
            last_id INTEGER NOT NULL,
            size INTEGER NOT NULL,
            modified_ns INTEGER NOT NULL
        )""",
    ),
    (
        """CREATE TABLE studies (
            name TEXT PRIMARY KEY,
            token TEXT NOT NULL UNIQUE,
            created_at TEXT NOT NULL,
            is_open INTEGER NOT NULL DEFAULT 1,
            raters_made INTEGER NOT NULL DEFAULT 0,
            wording TEXT NOT NULL
        )""",
        "CREATE TABLE frozen_studies (name TEXT PRIMARY KEY, content TEXT NOT NULL)",
        """CREATE TABLE raters (
            study TEXT NOT NULL,
            pseudonym TEXT NOT NULL,
            token TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL DEFAULT '',
            prolific_pid TEXT NOT NULL DEFAULT '',
            prolific_study TEXT NOT NULL DEFAULT '',
            prolific_session TEXT NOT NULL DEFAULT '',
            consented_at TEXT NOT NULL DEFAULT '',
            is_excluded INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (study, pseudonym)
        )""",
        """CREATE TABLE assignments (
            study TEXT NOT NULL,
            pseudonym TEXT NOT NULL,
            batch TEXT NOT NULL,
            briefed INTEGER NOT NULL,
            rated INTEGER NOT NULL,
            size INTEGER NOT NULL,
            active_at TEXT NOT NULL,
            PRIMARY KEY (study, pseudonym, batch)
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        *(
            f"ALTER TABLE ratings ADD COLUMN {column} TEXT NOT NULL DEFAULT ''"
            for column in ("other_system", "other_output", "side", "sent_id")
        ),
        "ALTER TABLE ratings ADD COLUMN excluded INTEGER NOT NULL DEFAULT 0",
        """UPDATE ratings SET excluded = 1
            WHERE (study, rater) IN (SELECT study, pseudonym FROM raters WHERE is_excluded)""",
        "CREATE TEMP TABLE ids (name TEXT, number INTEGER, id TEXT, PRIMARY KEY (name, number))",
        """INSERT INTO ids SELECT name, key + 1, json_extract(value, '$.source_id')
            FROM frozen_studies, json_each(content, '$.segments')""",
        """UPDATE ratings SET sent_id =
            COALESCE((SELECT ids.id FROM ids WHERE name = study AND number = segment), '')""",
        # Every log is written again, with the new columns.
        "UPDATE logs SET last_id = -1",
        *(
            f"ALTER TABLE studies ADD COLUMN {column} INTEGER NOT NULL DEFAULT 0"
            for column in ("is_archived", "revision", "restarts")
        ),
        "ALTER TABLE assignments ADD COLUMN is_excluded INTEGER NOT NULL DEFAULT 0",
        "CREATE TABLE pools (name TEXT PRIMARY KEY, content BLOB NOT NULL)",
        """CREATE TABLE answers (
            study TEXT NOT NULL,
            pseudonym TEXT NOT NULL,
            batch TEXT NOT NULL,
            position INTEGER NOT NULL,
            question TEXT NOT NULL,
            answer TEXT NOT NULL,
            PRIMARY KEY (study, pseudonym, batch, position, question)
        )""",
    ),
    tuple(
        f"ALTER TABLE ratings ADD COLUMN {column} TEXT NOT NULL DEFAULT ''"
        for column in ("spans", "damage", "relations", "scale", "factors", "expected")
    ),
)
