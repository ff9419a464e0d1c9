"""The database: its connection, column types, migrations and backups."""
