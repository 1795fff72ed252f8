"""Gives SQL the function `fold`, which does what `gallery.text.fold` does."""

import unicodedata
from typing import Any

from django.db import connection, models
from django.db.backends.base.base import BaseDatabaseWrapper

from gallery.database import is_postgresql
from gallery.text import PLAIN_LETTERS, fold

# Where case folding goes further than lower case does.
FOLDED_LETTERS = str.maketrans({"ß": "ss", "ς": "σ", "\u0345": "ι"})
LAST_MARK = 0x1FFFF


@models.CharField.register_lookup
@models.TextField.register_lookup
class Folded(models.Transform):
    lookup_name = "folded"
    function = "fold"


@models.JSONField.register_lookup
class FoldedValues(Folded):
    template = "fold((SELECT group_concat(atom, ' ') FROM json_tree(%(expressions)s)))"
    output_field = models.TextField()

    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        template = """fold((
            SELECT string_agg(atom #>> '{}', ' ')
            FROM jsonb_path_query(%(expressions)s::jsonb, 'strict $.**') atom
            WHERE jsonb_typeof(atom) NOT IN ('object', 'array')))"""
        return self.as_sql(compiler, connection, template=template)


def teach_sqlite(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function("fold", 1, lambda text: fold(text or ""), deterministic=True)


def teach_postgresql(**signal: Any) -> None:
    if not is_postgresql():
        return
    folded = 'lower(normalize($1, NFKD) COLLATE "und-x-icu") COLLATE "C"'
    for letter, plain in (FOLDED_LETTERS | PLAIN_LETTERS).items():
        folded = f"replace({folded}, '{chr(letter)}', '{plain}')"
    marks = "".join(filter(unicodedata.combining, map(chr, range(LAST_MARK))))
    with connection.cursor() as cursor:
        cursor.execute(f"""
            CREATE OR REPLACE FUNCTION fold(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
            RETURN CASE WHEN octet_length($1) = length($1) THEN lower($1 COLLATE "C")
            ELSE regexp_replace({folded}, '[{marks}]', '', 'g') END""")
