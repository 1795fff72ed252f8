"""The tables of the full-text index: each item's lexemes, and the words among them for spelling."""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from django.db import connection, transaction
from django.db.models.expressions import RawSQL
from numpy.typing import NDArray

from gallery.database import is_postgresql
from search.models import TextProgress
from search.words.dialects import Postgresql, Sqlite
from search.words.lexemes import AnyOf, word_of

Ids = NDArray[np.int64]
DIALECT = Postgresql if is_postgresql() else Sqlite
KEYS = f"SELECT CAST(key AS bigint) FROM {DIALECT.pairs}"


@transaction.atomic
def create_tables(**signal: Any) -> None:
    tables = connection.introspection.table_names()
    if "search_text" not in tables and TextProgress._meta.db_table in tables:
        for statement in DIALECT.tables:
            _run(statement)
        TextProgress.objects.all().delete()


def replace(item_ids: Collection[int], records: Mapping[int, str], *, even_if_same: bool = False) -> None:
    """Those of the items that have no record leave the index. Call it in a transaction."""
    held = dict(_run(f"SELECT rowid, lexemes FROM search_text WHERE rowid IN ({KEYS})", _keys(item_ids)))
    differing = [pk for pk in sorted(item_ids) if held.get(pk) != records.get(pk)]
    written = sorted(item_ids) if even_if_same else differing
    if old := [pk for pk in written if pk in held]:
        _run(f"DELETE FROM search_text WHERE rowid IN ({KEYS})", _keys(old))
    _run(
        f"INSERT INTO search_text (rowid, lexemes) SELECT CAST(key AS bigint), value FROM {DIALECT.pairs}",
        json.dumps({pk: records[pk] for pk in written if pk in records}, ensure_ascii=False),
    )
    growth = _count_words(records, differing)
    growth.subtract(_count_words(held, differing))
    _add_to_words(growth)


def listed(ids: Collection[int]) -> RawSQL:
    """For an `in` filter. The ORM takes longer over thousands of numbers than the database does."""
    return RawSQL(KEYS, [_keys(ids)])


def matching(queries: Sequence[AnyOf]) -> list[Ids]:
    """For each query, the items that match it, in no particular order."""
    conditions = [DIALECT.condition(runs) for runs in queries]
    lists = (
        f"(SELECT {DIALECT.joined.format('rowid')} FROM search_text WHERE {sql})" for sql, _ in conditions
    )
    (found,) = _run(f"SELECT {', '.join(lists)}", *(value for _, values in conditions for value in values))
    return [_ids(text) for text in found]


def changed_after(change: int) -> Ids:
    ((text,),) = _run(f"SELECT {DIALECT.joined.format('item_id')} FROM gallery_change WHERE id > %s", change)
    return _ids(text)


def items_after(item_id: int, most: int) -> list[int]:
    """The next ids that the index or the collection has."""
    held = _run("SELECT rowid FROM search_text WHERE rowid > %s ORDER BY rowid LIMIT %s", item_id, most)
    present = _run("SELECT id FROM gallery_item WHERE id > %s ORDER BY id LIMIT %s", item_id, most)
    return sorted({pk for (pk,) in held + present})[:most]


def size() -> int:
    return int(_run("SELECT count(*) FROM search_text")[0][0])


def words_after(word_id: int) -> list[tuple[int, str]]:
    return _run("SELECT id, word FROM search_word WHERE id > %s ORDER BY id", word_id)


def _count_words(records: Mapping[int, str], item_ids: list[int]) -> Counter[str]:
    """How many times each word stands in these records."""
    counts: Counter[str] = Counter()
    for lexeme, count in Counter(" ".join(records.get(pk, "") for pk in item_ids).split()).items():
        if word := word_of(lexeme):
            counts[word] += count
    return counts


def _add_to_words(growth: Counter[str]) -> None:
    """A word goes with its last use, so nothing is left of a deleted record."""
    _run(
        f"""INSERT INTO search_word (word, uses)
        SELECT key, CAST(value AS bigint) FROM {DIALECT.pairs} WHERE TRUE
        ON CONFLICT (word) DO UPDATE SET uses = search_word.uses + excluded.uses""",
        json.dumps({word: count for word, count in sorted(growth.items()) if count}, ensure_ascii=False),
    )
    if rarer := {word: count for word, count in growth.items() if count < 0}:
        unused = f"uses <= 0 AND word IN (SELECT key FROM {DIALECT.pairs})"
        _run(f"DELETE FROM search_word WHERE {unused}", json.dumps(rarer, ensure_ascii=False))


def _keys(ids: Collection[int]) -> str:
    return json.dumps(dict.fromkeys(ids))


def _ids(text: str | None) -> Ids:
    return np.fromstring(text or "", np.int64, sep=",")


def _run(statement: str, *values: str | int) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else []
