"""Names each group by what sets it apart: something that its records say, or that its pictures show."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from django.utils.text import capfirst

from gallery.collection import Collection, Places
from gallery.models import Item, Subject, SuggestionPolicy
from gallery.templatetags.portal import years
from search.covers.survey import Survey
from search.describing.methods import MEANING
from search.models import Description
from search.subjects.hierarchy import entries, likely_paths

Trait = tuple[str, str]
"""A key of FIELDS, SEEN or PERIOD, and a text."""
SEEN, PERIOD = "seen", "period"
# What a picture shows makes the best name for a group of similar pictures.
WEIGHTS = {SEEN: 1.0, "subject": 0.9, "type": 0.8, "creator": 0.8, "medium": 0.6, PERIOD: 0.5}
FIELDS = {"subject": "subjects__name", "creator": "creators__name", "type": "object_type", "medium": "medium"}
LONGEST_TEXT = 60
PERIOD_YEARS = (100, 50)
LEAST_SHARE, LEAST_LEAD = 0.4, 0.1


def traits_of(survey: Survey, places: Places) -> list[set[Trait]]:
    """For each of these works."""
    item_ids = survey.item_ids(places).tolist()
    found: dict[int, set[Trait]] = defaultdict(set)
    items = Item.objects.filter(pk__in=item_ids)
    for kind, field in FIELDS.items():
        for item_id, text in items.values_list("pk", field):
            if text and len(text) <= LONGEST_TEXT:
                found[item_id].add((kind, text))
    middles = (survey.collection.earliest[places] + survey.collection.latest[places]) / 2
    for item_id, year in zip(item_ids, middles.tolist(), strict=True):
        starts = [] if np.isnan(year) else [(int(year // length * length), length) for length in PERIOD_YEARS]
        found[item_id] |= {(PERIOD, f"{start} {start + length - 1}") for start, length in starts}
    for item_id, names in _seen_in(item_ids).items():
        found[item_id] |= {(SEEN, name) for name in names}
    return [found[item_id] for item_id in item_ids]


def _seen_in(item_ids: list[int]) -> dict[int, set[str]]:
    """Subjects of the built-in hierarchy, with those above them."""
    firsts = Item.objects.filter(pk__in=item_ids).values("first_picture")
    stored = Description.objects.filter(picture__in=firsts, method=MEANING.name, version=MEANING.version)
    rows = list(stored.exclude(data=b"").values_list("picture__item", "data"))
    if not rows:
        return {}
    vectors = np.array([np.frombuffer(data, MEANING.dtype) for _, data in rows], np.float32)
    allowed = allowed_guesses()
    return {
        item_id: {name for path in paths if allowed.issuperset(path) for name in path}
        for (item_id, _), paths in zip(rows, likely_paths(vectors), strict=True)
    }


def names_for(groups: Sequence[Sequence[set[Trait]]]) -> list[list[Trait]]:
    """One trait for each group, two where one would not tell it from another, and none if nothing does."""
    counts = [Counter(trait for traits in group for trait in traits) for group in groups]
    overall, total = sum(counts, Counter()), sum(map(len, groups))
    ranked = []
    for group, count in zip(groups, counts, strict=True):
        worth = {}
        for trait, having in count.items():
            share, elsewhere = having / len(group), (overall[trait] - having) / max(1, total - len(group))
            if share >= LEAST_SHARE and share - elsewhere >= LEAST_LEAD:
                worth[trait] = WEIGHTS[trait[0]] * (share - elsewhere)
        ranked.append(sorted(worth, key=lambda trait: (-round(worth[trait], 6), _breadth(trait), trait)))
    firsts = Counter(traits[0][1].casefold() for traits in ranked if traits)
    names: list[list[Trait]] = []
    for traits in ranked:
        name = traits[:1]
        if name and firsts[name[0][1].casefold()] > 1:
            pairs = ([*name, other] for other in traits[1:] if _adds_to(other, name[0]))
            name = next((pair for pair in pairs if pair not in names), name)
        names.append([] if name in names else name)
    return names


def _breadth(trait: Trait) -> int:
    """Of two that fit equally well, the narrower says more."""
    return sum(trait[1] in entry.path for entry in entries()) if trait[0] == SEEN else 0


def _adds_to(other: Trait, first: Trait) -> bool:
    return other[0] != first[0] and other[1].casefold() != first[1].casefold()


def wording(collection: Collection, traits: list[Trait], allowed: set[str]) -> str:
    """Without whatever no visible record says any longer, or that curators have since ruled out."""
    words = []
    for kind, text in traits:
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
