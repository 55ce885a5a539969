"""One SQLite file a table: its present state, and every step that led there."""
