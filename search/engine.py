"""Answers a query: filters, gathers each signal's evidence, fuses it, and cuts out a page."""

from dataclasses import dataclass

import numpy as np

from gallery.audience import Audience
from gallery.cards import Card, cards_for
from gallery.collection import Collection, Order, Places, Selection, collection_for
from gallery.facets import narrow
from search.examples import kept_pixels
from search.layout.signal import layout
from search.query import Box, Query
from search.ranking import Ranking, rank
from search.samework.signal import same_work_then_similar
from search.signals.colour import colour
from search.signals.evidence import Inquiry, Outline, Signal
from search.signals.label import as_filter, label
from search.signals.words import words
from search.vision.arrays import Pixels

SIGNALS: tuple[Signal, ...] = (layout, same_work_then_similar, words, colour)


@dataclass(frozen=True)
class Hit:
    card: Card
    score: float
    weak: bool
    reasons: list[str]
    outline: Outline | None
    answers: list[Box | None]
    """For each object of the query's sketch, the part of the picture that answers it."""

    @property
    def box(self) -> Box | None:
        if not self.outline:
            return None
        corners = np.clip(self.outline, 0, 1)
        x, y, width, height = np.round([*corners.min(axis=0), *np.ptp(corners, axis=0)], 4).tolist()
        return x, y, width, height


@dataclass(frozen=True)
class Results:
    collection: Collection
    hits: list[Hit]
    total: int
    firm: Selection
    """Every firm result, on whatever page. Facets count these."""
    is_ranked: bool
    notes: list[str]


def search(query: Query, audience: Audience, upload: Pixels | None = None) -> Results:
    """Raises Refusal."""
    collection = collection_for(audience)
    if upload is None and query.example:
        upload = kept_pixels(query.example)
    allowed = narrow(collection, query.filters, query.first_year, query.last_year)
    for area in query.area:
        # Imported late, as an area may be drawn on the map of another search.
        from search.explore.selecting import within

        allowed &= within(area, collection)
    inquiry = Inquiry(query, collection, allowed, upload)
    if labelled := label(inquiry):
        inquiry.allowed &= labelled.reached
    given = [evidence for signal in SIGNALS if (evidence := signal(inquiry))]
    if labelled:
        given.append(as_filter(labelled) if given else labelled)
    if given:
        ranking = rank(given, inquiry)
    else:
        listing = collection.in_order(allowed, query.sort or Order.CATALOGUE)
        ranking = Ranking([], listing, len(listing), allowed)
    hits = _hits(ranking.places[query.offset : query.offset + query.limit], ranking, collection)
    notes = list(dict.fromkeys(inquiry.notes))
    return Results(collection, hits, ranking.total, ranking.firm, bool(given), notes)


def _hits(places: Places, ranking: Ranking, collection: Collection) -> list[Hit]:
    """Where the parts of a query differ on an item's picture or outline, the earlier one decides."""
    given, firm = ranking.evidence, ranking.firm
    number_of = {item_id: number for number, item_id in enumerate(collection.item_ids[places].tolist())}
    pictures = [next((int(part.pictures[p]) for part in given if part.pictures[p]), 0) for p in places]
    answers = next((part.answers(places) for part in given if part.answers), None)
    scores, hits = ranking.scores(places).tolist(), []
    for card in cards_for(collection.audience, list(number_of), pictures):
        place = int(places[number := number_of[card.item_id]])
        reasons = [reason for part in given for reason in part.reasons(place)]
        outline = next((part.outlines[place] for part in given if place in part.outlines), None)
        boxes = answers[number] if answers else []
        hits.append(Hit(card, scores[number], not firm[place], reasons, outline, boxes))
    return hits
