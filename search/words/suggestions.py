"""What to offer while a visitor is still typing: creators, subjects, categories and titles."""

from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice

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
    beginnings = [f" {word}" for word in words]
    terms = (
        term for names, term in _terms(collection) if all(beginning in names for beginning in beginnings)
    )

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
    return Suggestions(list(islice(terms, MOST_TERMS)), cards_for(collection.audience, item_ids))


@until_changed()
def _terms(collection: Collection) -> list[tuple[str, TermSuggestion]]:
    """Each term with the words of all its names, the commonest first."""
    terms = []
    for name in ("creator", "subject", "category"):
        facet = facet_of(collection, name)
        for value, count in zip(facet.values, facet.counts().tolist(), strict=True):
            names = [
                value.label,
                *(synonym for synonym in value.synonyms if not synonym.endswith(value.label)),
            ]
            term = TermSuggestion(
                value.label, str(FACET_TITLES[name]), reverse(name, args=[value.slug]), count
            )
            terms.append((" " + " ".join(tokens(" ".join(names))), term))
    return sorted(terms, key=lambda entry: -entry[1].count)
