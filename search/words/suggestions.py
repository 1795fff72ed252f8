"""What to offer while a visitor is still typing: creators, subjects, categories and titles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from heapq import nlargest

import numpy as np
from django.urls import reverse

from gallery.cards import Card, cards_for
from gallery.changes import until_changed
from gallery.collection import Collection
from gallery.facets import FACET_TITLES, facet_of
from search.words import lookup
from search.words.lexemes import Match
from search.words.syntax import tokens

NAMING = ("title", "number")
SHORTEST = 2
MOST_TERMS, MOST_WORKS, MOST_WORDS = 4, 5, 12


@dataclass(frozen=True)
class TermSuggestion:
    label: str
    kind: str
    url: str
    count: int


@dataclass(frozen=True)
class Suggestions:
    terms: list[TermSuggestion]
    works: list[Card]


def suggest(collection: Collection, typed: str) -> Suggestions:
    """Every typed word must begin a word of the suggestion."""
    words = tokens(typed)[:MOST_WORDS]
    if len("".join(words)) < SHORTEST:
        return Suggestions([], [])
    opening, *with_word = lookup.matching(
        collection,
        [
            Match((words,), NAMING, is_prefix=True, opens_value=True),
            *(Match(((word,),), NAMING, is_prefix=True) for word in words),
        ],
    )
    found = opening, reduce(partial(np.intersect1d, assume_unique=True), with_word)
    places = np.concatenate([places[~collection.sensitive[places]][:MOST_WORKS] for places in found])
    item_ids = list(dict.fromkeys(collection.item_ids[places].tolist()))[:MOST_WORKS]
    return Suggestions(_terms(collection, words), cards_for(collection.audience, item_ids))


def _terms(collection: Collection, words: Sequence[str]) -> list[TermSuggestion]:
    """The commonest first."""
    terms = []
    for name in ("creator", "subject", "category"):
        facet, names = facet_of(collection, name), _names(collection, name)
        codes: Sequence[int] = range(len(names))
        for beginning in (f" {word}" for word in words):
            codes = [code for code in codes if beginning in names[code]]
        counts = facet.counts()
        for code in nlargest(MOST_TERMS, codes, key=counts.__getitem__):
            value = facet.values[code]
            url = reverse(name, args=[value.slug])
            terms.append(TermSuggestion(value.label, str(FACET_TITLES[name]), url, int(counts[code])))
    return nlargest(MOST_TERMS, terms, key=lambda term: term.count)


@until_changed()
def _names(collection: Collection, facet: str) -> list[str]:
    return [_words_of(value.label, value.synonyms) for value in facet_of(collection, facet).values]


@lru_cache(maxsize=200_000)
def _words_of(label: str, synonyms: tuple[str, ...]) -> str:
    names = [label, *(synonym for synonym in synonyms if not synonym.endswith(label))]
    return " " + " ".join(tokens(" ".join(names)))
