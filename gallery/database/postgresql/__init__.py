"""Django's PostgreSQL backend, made to keep the promises that SQLite does."""
