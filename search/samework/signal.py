"""Pictures that are verified to show the same work lead those that are merely similar."""

from dataclasses import replace
from functools import partial

import numpy as np
from django.utils.translation import gettext_lazy as _

from gallery.models import Picture
from search.inference import model_turn
from search.signals.evidence import Evidence, Inquiry
from search.signals.example import example
from search.vision.arrays import Indices, Mask

SAME_WORK = "same-work"
VERIFIED = _("Same work")
# Verified matches score above this, and what follows them below.
LEAD = 0.95


def same_work_then_similar(inquiry: Inquiry) -> Evidence | None:
    query = inquiry.query
    verified = same_work(inquiry)
    if query.by != SAME_WORK:
        return leading(verified, example(inquiry))
    rest = replace(inquiry, query=query.model_copy(update={"by": ""}))
    if verified and inquiry.upload is not None:
        best = int(verified.pictures[verified.scores.argmax()])
        rest.stand_in = Picture.objects.filter(pk=best).first()
    if similar := example(rest):
        similar = similar.then(_as_weak)
    return leading(verified, similar)


def same_work(inquiry: Inquiry) -> Evidence | None:
    """For an uploaded picture, or else a single stored example. None if nothing is verified."""
    query, collection = inquiry.query, inquiry.collection
    if query.by not in ("", SAME_WORK) or (inquiry.upload is None and len(query.like) != 1):
        return None
    from search.samework.finder import Example, find_matches

    allowed = inquiry.unmarked

    def admits(picture_ids: Indices) -> Mask:
        return np.isin(picture_ids, collection.picture_ids[allowed[collection.picture_places]], kind="table")

    with model_turn():
        if inquiry.upload is not None:
            sought: Example | None = Example.of_photo(inquiry.upload, query.box)
        else:
            sought = Example.of_picture(inquiry.marked[0], query.box)
        matches = sought and find_matches(sought, admits)
    if not matches:
        return None
    evidence, outlines = Evidence.nothing(collection), {}
    places = collection.places_of(match.picture.item_id for match in matches).tolist()
    for place, match in zip(places, matches, strict=True):
        # A picture that was moved during the search may now belong to an item that is not allowed.
        if place >= 0 and allowed[place] and not evidence.firm[place]:
            evidence.scores[place] = LEAD + (1 - LEAD) * match.strength / matches[0].strength
            evidence.reached[place] = evidence.firm[place] = True
            evidence.pictures[place] = match.picture.pk
            outlines[place] = [(x, y) for x, y in match.overlap.in_target.tolist()]
    evidence.outlines = outlines
    evidence.reasons = lambda place: [str(VERIFIED)] if evidence.firm[place] else []
    return evidence


def leading(verified: Evidence | None, similar: Evidence | None) -> Evidence | None:
    if verified is None or similar is None:
        return verified or similar
    return similar.then(partial(_after, verified))


def _as_weak(similar: Evidence) -> Evidence:
    return replace(similar, firm=np.zeros_like(similar.firm), reasons=lambda place: [])


def _after(verified: Evidence, similar: Evidence) -> Evidence:
    return Evidence(
        scores=np.where(verified.firm, verified.scores, LEAD * similar.scores),
        reached=verified.reached | similar.reached,
        firm=verified.firm | similar.firm,
        listed=similar.listed,
        pictures=np.where(verified.firm, verified.pictures, similar.pictures),
        reasons=lambda place: verified.reasons(place) or similar.reasons(place),
        outlines={**similar.outlines, **verified.outlines},
    )
