"""A sketch's labelled objects, weighted as their patterns say."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.text import name_key
from search.errors import Refusal
from search.layout.index import APPEARANCE, appearances, index_of
from search.layout.sketch import PCV, Position, Sketched
from search.patterns.models import Pattern, Source, visible_regions
from search.patterns.shown import BOX
from search.query import Query
from search.signals.evidence import Inquiry
from search.vision.arrays import Floats
from search.vision.colour.names import lab_of
from search.vision.layout.matching import plain_weights
from search.vision.layout.regions import CENTRE, DOUBT, Counts, Group, rows_of

COLOUR_TOLERANCES = np.array([45, 30, 30])
"""In CIELAB. Light and shade change a thing's lightness more than its hue."""
LOOK_TOLERANCE = 0.4
"""As a share of the difference at which features are wholly unlike."""
LEAST_SAY = 0.6
"""The visitor chose the box, so a pattern's weights can lessen its say, but not silence it."""


class Labelled(NamedTuple):
    pattern_id: int
    group: Group
    firm_overlap: Counts
    """For how many of the group's objects each picture has a firm region."""


def labelled_groups(inquiry: Inquiry, leniency: float) -> list[Labelled]:
    """Raises Refusal."""
    sketch, collection, members = inquiry.query.sketch, inquiry.collection, defaultdict(list)
    for number, sketched in enumerate(sketch):
        if sketched.label:
            members[name_key(sketched.label)].append(number)
    patterns, groups = {pattern.key: pattern for pattern in Pattern.objects.filter(key__in=members)}, []
    for key, numbers in members.items():
        objects = [sketch[number] for number in numbers]
        with_appearance = any(sketched.colour or sketched.look for sketched in objects)
        pattern = patterns.get(key)
        index = pattern and index_of(collection, pattern.pk, with_appearance)
        if (
            not pattern
            or not index
            or not (index.firm_counts.any() or collection.audience is Audience.CURATOR)
        ):
            raise Refusal(_("“layout” is not valid: the label “%s” is unknown.") % objects[0].label)
        targets = rows_of([sketched.box for sketched in objects])
        weights = np.tile(_box_weights(pattern, inquiry.query, leniency), (len(objects), 1))
        if with_appearance:
            wanted, says = np.stack([_appearance(each, pattern, collection.audience) for each in objects], 1)
            targets, weights = np.hstack([targets, wanted]), np.hstack([weights, says / leniency**2])
            _note_unmeasured(inquiry, pattern)
        group = Group(numbers, targets, weights, index.regions)
        groups.append(Labelled(pattern.pk, group, np.minimum(index.firm_counts, len(numbers))))
    return groups


def _box_weights(pattern: Pattern, query: Query, leniency: float) -> Floats:
    least = 0 if query.by == PCV else LEAST_SAY
    says = least + (1 - least) * np.array([pattern.weights.get(name, 1) for name in BOX])
    weights = plain_weights(leniency)
    weights[:DOUBT] *= says / says.mean() if says.any() else 1
    if query.by == PCV and query.position is Position.RELATIVE:
        weights[CENTRE] = 0
    return weights


def _appearance(sketched: Sketched, pattern: Pattern, audience: Audience) -> Floats:
    """(2, len(APPEARANCE)): the features wanted, and their weights."""
    wanted, weights = both = np.zeros((2, len(APPEARANCE)), np.float32)
    if sketched.look:
        example = visible_regions(audience).filter(pk=sketched.look, pattern=pattern).first()
        if example is None:
            message = _("“layout” is not valid: the look %(look)d is no known example of “%(label)s”.")
            raise Refusal(message % {"look": sketched.look, "label": sketched.label})
        if example.features and pattern.scales:
            says, scales = ([row[name] for name in APPEARANCE] for row in (pattern.weights, pattern.scales))
            wanted[:] = appearances(bytes(example.features))[0]
            weights[:] = np.divide(says, max(sum(says), 1e-6) * (LOOK_TOLERANCE * np.array(scales)) ** 2)
    if sketched.colour:
        wanted[:3], weights[:3] = lab_of(sketched.colour)[0], COLOUR_TOLERANCES**-2.0
    return both


def _note_unmeasured(inquiry: Inquiry, pattern: Pattern) -> None:
    regions = visible_regions(inquiry.collection.audience)
    if regions.filter(source=Source.CURATOR, pattern=pattern, features=b"").exists():
        inquiry.notes.append(_("The colour and look of the newest labels have not been measured yet."))
