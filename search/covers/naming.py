"""Names each group by what sets it apart: something that its records say, or that its pictures show."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from django.utils.text import capfirst

from gallery.collection import Collection, Places
from gallery.models import Item, Subject, SuggestionPolicy
from gallery.templatetags.portal import years
from search.covers.survey import Survey
from search.describing.methods import MEANING
from search.models import Description
from search.subjects.hierarchy import cosines_of, entries
from search.vision.arrays import Indices

Trait = tuple[str, str]
"""A key of FIELDS, SEEN or PERIOD, and a text."""
Works = Sequence[set[Trait]]
SEEN, PERIOD = "seen", "period"
# A name begins with the catalogue's own word if it can, and is best narrowed by what the pictures show.
FIRST_WEIGHTS = {"subject": 1.0, SEEN: 0.65, "type": 0.8, "creator": 0.8, "medium": 0.6, PERIOD: 0.4}
SECOND_WEIGHTS = FIRST_WEIGHTS | {"subject": 0.5, SEEN: 1.0, "medium": 0.4, PERIOD: 0.8}
FIELDS = {"subject": "subjects__name", "creator": "creators__name", "type": "object_type", "medium": "medium"}
LONGEST_TEXT = 60
PERIOD_PERCENTILES = (15, 85)
NEARLY_AS_LIKELY = 0.025
"""In cosines. It reaches past what all of a term shows, such as landscapes, to the sea in some."""
LEAST_SHARE, LEAST_RATIO = 0.3, 1.6


def name_groups(survey: Survey, places: Places, numbers: Indices, count: int) -> list[list[Trait]]:
    """From some works, and the number of each one's group."""
    traits = _traits_of(survey, places)
    dates = (survey.collection.earliest[places] + survey.collection.latest[places]) / 2
    groups = [np.flatnonzero(numbers == number) for number in range(count)]
    for rows in groups:
        if np.isfinite(dates[rows]).any():
            first, last = np.nanpercentile(dates[rows], PERIOD_PERCENTILES)
            first, last = 10 * math.floor(first / 10), 10 * math.ceil(last / 10)
            for row in np.flatnonzero((dates >= first) & (dates <= last)):
                traits[row].add((PERIOD, f"{first} {last}"))
    return names_for([[traits[row] for row in rows] for rows in groups])


def _traits_of(survey: Survey, places: Places) -> list[set[Trait]]:
    item_ids = survey.item_ids(places).tolist()
    found: dict[int, set[Trait]] = defaultdict(set)
    items = Item.objects.filter(pk__in=item_ids)
    for kind, field in FIELDS.items():
        for item_id, text in items.values_list("pk", field):
            if text and len(text) <= LONGEST_TEXT:
                found[item_id].add((kind, text))
    for item_id, names in _seen_in(item_ids).items():
        found[item_id] |= {(SEEN, name) for name in names}
    return [found[item_id] for item_id in item_ids]


def _seen_in(item_ids: list[int]) -> dict[int, set[str]]:
    """The built-in subjects nearest to each picture. Only those that many of a group share are used."""
    firsts = Item.objects.filter(pk__in=item_ids).values("first_picture")
    stored = Description.objects.filter(picture__in=firsts, method=MEANING.name, version=MEANING.version)
    rows = list(stored.exclude(data=b"").values_list("picture__item", "data"))
    if not rows:
        return {}
    vectors = np.array([np.frombuffer(data, MEANING.dtype) for _, data in rows], np.float32)
    cosines = cosines_of(vectors)
    is_near = cosines >= cosines.max(axis=1, keepdims=True) - NEARLY_AS_LIKELY
    names, allowed = [entry.path[-1] if entry.path else "" for entry in entries()], allowed_guesses()
    return {
        item_id: {names[number] for number in np.flatnonzero(row)} & allowed
        for (item_id, _), row in zip(rows, is_near, strict=True)
    }


def names_for(groups: Sequence[Works]) -> list[list[Trait]]:
    """One trait for each group, a second to tell it from its namesakes, and none if nothing does."""
    firsts = [_telling(group, groups, FIRST_WEIGHTS)[:1] for group in groups]
    texts = [first[0][1].casefold() if first else None for first in firsts]
    names: list[list[Trait]] = []
    for group, name, text in zip(groups, firsts, texts, strict=True):
        if name and texts.count(text) > 1:
            namesakes = [other for other, its in zip(groups, texts, strict=True) if its == text]
            seconds = _telling(group, namesakes, SECOND_WEIGHTS) + _telling(group, groups, {PERIOD: 1})
            pairs = ([*name, trait] for trait in seconds if _adds_to(trait, name[0]))
            name = next((pair for pair in pairs if pair not in names), name)
        names.append([] if name in names else name)
    return names


def _telling(group: Works, among: Sequence[Works], weights: dict[str, float]) -> list[Trait]:
    """The traits that are common in a group and much less so in the others, best first."""
    others = [traits for other in among if other is not group for traits in other]
    inside, outside = Counter(chain(*group)), Counter(chain(*others))
    worth = {}
    for trait, count in inside.items():
        share, elsewhere = count / len(group), outside[trait] / max(1, len(others))
        if trait[0] in weights and share >= max(LEAST_SHARE, LEAST_RATIO * elsewhere):
            worth[trait] = weights[trait[0]] * (share - elsewhere)
    return sorted(worth, key=lambda trait: (-worth[trait], trait))


def _adds_to(second: Trait, first: Trait) -> bool:
    return second[1].casefold() != first[1].casefold() and not second[0] == first[0] == PERIOD


def wording(collection: Collection, traits: list[Trait], allowed: set[str]) -> str:
    """Without whatever no visible record says any longer, or that curators have since ruled out."""
    words = []
    for kind, text in sorted(traits, key=lambda trait: trait[0] == PERIOD):
        if kind == PERIOD:
            words.append(years(*map(int, text.split())))
        elif text in allowed if kind == SEEN else collection.items.filter(**{FIELDS[kind]: text}).exists():
            words.append(text)
    return str(capfirst(", ".join(words)))


def allowed_guesses() -> set[str]:
    """The built-in subjects that may name a group. What curators decide about suggestions holds here too."""
    policy = SuggestionPolicy.get()
    if policy.is_held_back or policy.method == SuggestionPolicy.Method.NONE:
        return set()
    rows = Subject.objects.filter(is_blocked=True).values_list("name", "shipped_as")
    blocked = {name for names in rows for name in names}
    return {name for entry in entries() if blocked.isdisjoint(entry.path) for name in entry.path}
