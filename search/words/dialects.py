"""The SQL of full-text search: FTS5 on SQLite, and tsvector under a GIN index on PostgreSQL.

The text comes as `search.words.lexemes` writes it, so either database only parts it at spaces.
"""

from search.words.lexemes import AnyOf


class Sqlite:
    tables = (
        "CREATE VIRTUAL TABLE search_text USING fts5(lexemes, tokenize=ascii, columnsize=0)",
        """CREATE TABLE search_word (
            id integer PRIMARY KEY AUTOINCREMENT, word text NOT NULL UNIQUE, uses bigint NOT NULL)""",
    )
    pairs = "json_each(%s)"
    """A table of `key` and `value` from a JSON object."""
    joined = "group_concat({})"

    @staticmethod
    def condition(runs: AnyOf) -> tuple[str, list[str]]:
        phrases = (f'"{" ".join(run.lexemes)}"{"*" * run.is_prefix}' for run in runs)
        return "search_text MATCH %s", [" OR ".join(phrases)]


class Postgresql:
    tables = (
        'CREATE TABLE search_text (rowid bigint PRIMARY KEY, lexemes text COLLATE "C" NOT NULL)',
        # The cost keeps the planner from working it out again for every row when a word is common.
        """CREATE OR REPLACE FUNCTION search_vector(text) RETURNS tsvector
            LANGUAGE plpgsql IMMUTABLE COST 10000
            AS $$ BEGIN RETURN array_to_tsvector(string_to_array($1, ' ')); END $$""",
        """CREATE INDEX search_text_lexemes ON search_text USING gin (search_vector(lexemes))
            WITH (gin_pending_list_limit = 1024)""",
        """CREATE TABLE search_word (
            id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
            word text COLLATE "C" NOT NULL UNIQUE, uses bigint NOT NULL)""",
    )
    pairs = "json_each_text(%s::json)"
    joined = "string_agg({}::text, ',')"

    @staticmethod
    def condition(runs: AnyOf) -> tuple[str, list[str]]:
        """A tsvector knows only a record's first 16,383 positions, so word order is read in the text."""
        queries = (" & ".join(f"'{lexeme}'" for lexeme in run.lexemes) + ":*" * run.is_prefix for run in runs)
        sql, values = "search_vector(lexemes) @@ %s::tsquery", [" | ".join(queries)]
        if any(len(run.lexemes) > 1 for run in runs):
            sql += " AND (" + " OR ".join(["strpos(' ' || lexemes || ' ', %s) > 0"] * len(runs)) + ")"
            values += [run.text for run in runs]
        return sql, values
