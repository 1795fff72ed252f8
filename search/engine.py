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
from search.signals.words import words
from search.vision.arrays import Pixels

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
    evidence = _fused(given, inquiry)
    if given:
        ranking = _ranking(evidence, inquiry)
    else:
        ranking = collection.in_order(allowed, query.sort or Order.CATALOGUE)
    firm = collection.select(collection.item_ids[ranking]) & evidence.firm
    if given and query.sort:
        ranking = np.concatenate([collection.in_order(firm, query.sort), ranking[firm.sum() :]])
    hits = _hits(ranking[query.offset : query.offset + query.limit], evidence, collection)
    return Results(collection, hits, len(ranking), firm, bool(given), list(dict.fromkeys(inquiry.notes)))


def _fused(given: list[Evidence], inquiry: Inquiry) -> Evidence:
    """An item must satisfy every part of the query, so its score is the geometric mean of theirs."""
    size = len(inquiry.collection)
    fused = Evidence(
        np.ones(size, np.float32),
        inquiry.allowed.copy(),
        np.ones(size, bool),
        np.ones(size, bool),
        np.zeros(size, int),
    )
    for evidence in reversed(given):
        fused.scores *= evidence.scores ** (1 / len(given))
        fused.reached &= evidence.reached
        fused.firm &= evidence.firm
        fused.pictures = np.where(evidence.pictures, evidence.pictures, fused.pictures)
        fused.outlines = evidence.outlines or fused.outlines
        fused.answers = evidence.answers or fused.answers
    fused.listed = np.any([evidence.listed for evidence in given], axis=0) if given else fused.listed
    fused.reasons = lambda place: [reason for evidence in given for reason in evidence.reasons(place)]
    return fused


def _ranking(evidence: Evidence, inquiry: Inquiry) -> Places:
    """Firm results first, each part by score, and equal scores in the catalogue's order."""
    merit = evidence.scores.astype(np.float64) + 2 * evidence.firm
    by_degree = np.flatnonzero(evidence.reached & ~evidence.listed)
    if len(by_degree) > RANKING_LENGTH:
        least = np.partition(merit[by_degree], -RANKING_LENGTH)[-RANKING_LENGTH]
        by_degree = by_degree[merit[by_degree] >= least]
        by_degree = by_degree[np.argsort(-merit[by_degree], kind="stable")[:RANKING_LENGTH]]
        inquiry.notes.append(
            _("The ranking by similarity ends after {count:,} results.").format(count=RANKING_LENGTH)
        )
    places = np.concatenate([np.flatnonzero(evidence.reached & evidence.listed), by_degree])
    return places[np.lexsort((places, -merit[places]))]


def _hits(places: Places, evidence: Evidence, collection: Collection) -> list[Hit]:
    place_of = dict(zip(collection.item_ids[places].tolist(), places.tolist(), strict=True))
    answers = dict(zip(places.tolist(), evidence.answers(places), strict=True)) if evidence.answers else {}
    hits = []
    for card in cards_for(collection.audience, list(place_of), evidence.pictures[places].tolist()):
        place = place_of[card.item_id]
        score, weak = float(evidence.scores[place]), not evidence.firm[place]
        reasons, outline = evidence.reasons(place), evidence.outlines.get(place)
        hits.append(Hit(card, score, weak, reasons, outline, answers.get(place, [])))
    return hits
