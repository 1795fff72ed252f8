"""Finds the catalogue's word for one that was mistyped."""

import threading

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gallery.collection import Collection
from search.words import lookup, reading, store
from search.words.lexemes import SHORTEST_SPELT

SHORTEST_CORRECTED = SHORTEST_SPELT + 1
TWO_SLIPS_FROM = 9
MOST_CANDIDATES = 200


class Vocabulary:
    """The index's words, of which only the new ones are ever read. One that has gone just matches nothing."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.forget()

    def forget(self) -> None:
        self._words: list[str] = []
        self._last_id = 0

    def current(self) -> list[str]:
        reading.current_progress()
        with self._lock:
            if added := store.words_after(self._last_id):
                self._words = self._words + [word for _, word in added]
                self._last_id = added[-1][0]
            return self._words


vocabulary = Vocabulary()


def correction(collection: Collection, word: str) -> str | None:
    """The nearest word of a visible record, and among those the commonest."""
    if len(word) < SHORTEST_CORRECTED or not word.isalpha():
        return None
    slips = 2 if len(word) >= TWO_SLIPS_FROM else 1
    near = process.extract(
        word, vocabulary.current(), scorer=OSA.distance, score_cutoff=slips, limit=MOST_CANDIDATES
    )
    counts = lookup.holders(collection, [other for other, _, _ in near])
    ranked = [
        (distance, -count, other) for (other, distance, _), count in zip(near, counts, strict=True) if count
    ]
    return min(ranked, default=(0, 0, None))[2]
