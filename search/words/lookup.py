"""Asks the full-text index, and answers with the places of visible items only."""

from collections.abc import Sequence

import numpy as np

from gallery.collection import Collection, Places
from search.words import reading
from search.words.lexemes import NAME_KINDS, Match, Run, name_digests, of_name
from search.words.store import Ids
from search.words.syntax import Term, inflections


def term_expression(term: Term) -> Match:
    if term.is_quoted or len(term.phrase) > 1:
        return Match((term.phrase,))
    return Match(tuple((form,) for form in inflections(term.phrase[0])))


def matching(collection: Collection, matches: Sequence[Match]) -> list[Places]:
    """For each match, the items that it fits."""
    if not matches:
        return []
    progress = reading.current_progress()
    return [_places(collection, *_in_columns(match, progress)) for match in matches]


def by_column(collection: Collection, match: Match) -> dict[str, Places]:
    found = _in_columns(match, reading.current_progress())
    return {column: _places(collection, ids) for column, ids in zip(match.columns, found, strict=True)}


def holders(collection: Collection, words: Sequence[str]) -> list[int]:
    """For each word, how many items have it."""
    if not words:
        return []
    matches = [Match(((word,),)) for word in words]
    queries = tuple(sum(map(match.runs_in, match.columns), ()) for match in matches)
    return [len(_places(collection, ids)) for ids in reading.matching(queries, reading.current_progress())]


def exact_names(collection: Collection, text: str) -> list[tuple[int, str, bool]]:
    """(place, kind of name, whether even the punctuation agrees) for each item that the whole text names."""
    words, spelling = name_digests(text)
    alike = [(Run((of_name(kind, words),), is_prefix=True),) for kind in NAME_KINDS]
    same = [(Run((of_name(kind, words, spelling),)),) for kind in NAME_KINDS]
    found = [
        _places(collection, ids) for ids in reading.matching((*alike, *same), reading.current_progress())
    ]
    return [
        (place, kind, to_the_letter)
        for kind, places, exact in zip(NAME_KINDS, found, found[len(alike) :], strict=False)
        for place, to_the_letter in zip(places.tolist(), np.isin(places, exact).tolist(), strict=True)
    ]


def _in_columns(match: Match, progress: int) -> list[Ids]:
    return reading.matching(tuple(map(match.runs_in, match.columns)), progress)


def _places(collection: Collection, *found: Ids) -> Places:
    """Each once, in the catalogue's order."""
    places = np.sort(collection.places_of(np.concatenate(found)))
    return places[np.diff(places, prepend=-1) > 0]
