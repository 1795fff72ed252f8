"""Asks the full-text index, and answers with the places of visible items only."""

from collections.abc import Sequence

import numpy as np
from django.db import connection

from gallery.collection import Collection, Places
from search.models import ExactName
from search.words.index import COLUMNS, ensure_current, exact_keys
from search.words.syntax import Phrase, Term, inflections

MATCHING_IDS = "(SELECT group_concat(rowid) FROM search_text WHERE search_text MATCH %s)"


def expression(phrases: Sequence[Phrase], *, prefix: bool = False) -> str:
    """Matches any of the phrases. Tokens hold letters and digits only, so none can be read as an operator."""
    return "(" + " OR ".join(f'"{" ".join(phrase)}"{"*" * prefix}' for phrase in phrases) + ")"


def term_expression(term: Term) -> str:
    if term.is_quoted or len(term.phrase) > 1:
        return expression([term.phrase])
    return expression([(form,) for form in inflections(term.phrase[0])])


def matching(collection: Collection, expressions: Sequence[str]) -> list[Places]:
    """For each expression, the items that match it."""
    if not expressions:
        return []
    ensure_current()
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join([MATCHING_IDS] * len(expressions)), expressions)
        lists = cursor.fetchone()
    found = [collection.places_of(np.fromstring(ids or "", np.int64, sep=",")) for ids in lists]
    return [places[places >= 0] for places in found]


def by_column(collection: Collection, match: str) -> dict[str, Places]:
    return dict(zip(COLUMNS, matching(collection, [f"{column}: {match}" for column in COLUMNS]), strict=True))


def exact_names(collection: Collection, text: str) -> list[tuple[int, str, bool]]:
    """(place, kind of name, whether even the punctuation agrees) for each item that the whole text names."""
    ensure_current()
    folded, words = exact_keys(text)
    rows = list(ExactName.objects.filter(words=words).values_list("item_id", "kind", "folded"))
    places = collection.places_of(item_id for item_id, _, _ in rows).tolist()
    return [
        (place, kind, name == folded)
        for place, (_, kind, name) in zip(places, rows, strict=True)
        if place >= 0 and (words or name == folded)
    ]
