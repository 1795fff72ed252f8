"""Answers a query: filters, gathers each signal's evidence, fuses it, and cuts out a page."""

from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.cards import Card, cards_for
from gallery.collection import Collection, Order, Places, Selection, collection_for
from gallery.facets import narrow
from search.examples import kept_pixels
from search.layout.signal import layout
from search.query import Box, Query
from search.samework.signal import same_work_then_similar
from search.signals.colour import colour
from search.signals.evidence import Evidence, Inquiry, Outline, Signal
from search.signals.label import as_filter, label
from search.signals.shortlist import settled
from search.signals.words import words
from search.vision.arrays import Floats, Pixels, highest

SIGNALS: tuple[Signal, ...] = (layout, same_work_then_similar, words, colour)
RANKING_LENGTH = 2000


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
        given, inquiry.allowed = settled(given, inquiry.allowed)
        page, total, firm = _ranked(given, inquiry)
    else:
        listing = collection.in_order(allowed, query.sort or Order.CATALOGUE)
        page, total, firm = listing[query.offset : query.offset + query.limit], len(listing), allowed
    hits = _hits(page, given, firm, collection)
    return Results(collection, hits, total, firm, bool(given), list(dict.fromkeys(inquiry.notes)))


def _ranked(given: list[Evidence], inquiry: Inquiry) -> tuple[Places, int, Selection]:
    """The page, the number of results, and the firm ones.

    Firm results come first, each part by score, and equal scores in the catalogue's order.
    """
    query = inquiry.query
    places = np.flatnonzero(np.logical_and.reduce([inquiry.allowed, *(part.reached for part in given)]))
    is_firm = np.logical_and.reduce([part.firm[places] for part in given])
    merit = _scores(given, places).astype(np.float64) + 2 * is_firm
    is_kept = np.logical_or.reduce([part.listed[places] for part in given])
    by_degree = np.flatnonzero(~is_kept)
    is_kept[by_degree[highest(merit[by_degree], RANKING_LENGTH)]] = True
    if len(by_degree) > RANKING_LENGTH:
        inquiry.notes.append(
            _("The ranking by similarity ends after {count:,} results.").format(count=RANKING_LENGTH)
        )
    firm = np.zeros_like(inquiry.allowed)
    firm[places] = is_kept & is_firm
    places, merit = places[is_kept], merit[is_kept]
    leading = highest(merit, query.offset + query.limit)
    ranking = places[leading[np.argsort(-merit[leading], kind="stable")]]
    if query.sort:
        in_order = inquiry.collection.in_order(firm, query.sort)
        ranking = np.concatenate([in_order, ranking[len(in_order) :]])
    return ranking[query.offset : query.offset + query.limit], len(places), firm


def _scores(given: list[Evidence], places: Places) -> Floats:
    """An item must satisfy every part of the query, so its score is the geometric mean of theirs."""
    scores = np.ones(len(places), np.float32)
    for part in given:
        scores *= part.scores[places] ** (1 / len(given))
    return scores


def _hits(places: Places, given: list[Evidence], firm: Selection, collection: Collection) -> list[Hit]:
    """Where the parts of a query differ on an item's picture or outline, the earlier one decides."""
    number_of = {item_id: number for number, item_id in enumerate(collection.item_ids[places].tolist())}
    pictures = [next((int(part.pictures[p]) for part in given if part.pictures[p]), 0) for p in places]
    answers = next((part.answers(places) for part in given if part.answers), [[] for _place in places])
    scores, hits = _scores(given, places).tolist(), []
    for card in cards_for(collection.audience, list(number_of), pictures):
        place = int(places[number := number_of[card.item_id]])
        reasons = [reason for part in given for reason in part.reasons(place)]
        outline = next((part.outlines[place] for part in given if place in part.outlines), None)
        hits.append(Hit(card, scores[number], not firm[place], reasons, outline, answers[number]))
    return hits
