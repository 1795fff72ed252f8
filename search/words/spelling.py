"""Finds the catalogue's word for one that was mistyped."""

from django.db import connection
from rapidfuzz import process
from rapidfuzz.distance import OSA

from gallery.changes import until_changed
from gallery.collection import Collection
from search.words import lookup
from search.words.index import ensure_current

SHORTEST_CORRECTED = 5
TWO_SLIPS_FROM = 9
MOST_CANDIDATES = 200


def correction(collection: Collection, word: str) -> str | None:
    """The nearest word of a visible record, and among those the commonest."""
    if len(word) < SHORTEST_CORRECTED or not word.isalpha():
        return None
    slips = 2 if len(word) >= TWO_SLIPS_FROM else 1
    near = process.extract(
        word, _vocabulary(), scorer=OSA.distance, score_cutoff=slips, limit=MOST_CANDIDATES
    )
    found = lookup.matching(collection, [lookup.expression([(other,)]) for other, _, _ in near])
    ranked = [
        (distance, -len(places), other) for (other, distance, _), places in zip(near, found, strict=True)
    ]
    return min((entry for entry in ranked if entry[1]), default=(0, 0, None))[2]


@until_changed()
def _vocabulary() -> list[str]:
    ensure_current()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT term FROM search_vocabulary WHERE length(term) >= %s", [SHORTEST_CORRECTED - 1]
        )
        return [word for (word,) in cursor.fetchall() if word.isalpha()]
