"""The rankings that can be compared, and the names by which they are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from search.describing.methods import LOOK, MEANING, Method
from search.describing.offers import FAMILIES, OFFERS, Offer
from search.evaluation.errors import CannotEvaluate
from search.signals.lenses import LENSES

ALL, DEFAULT = "all", "default"
PLAIN_VECTORS = [Offer(method, method.name, "network", ("cosine", "euclidean")) for method in (MEANING, LOOK)]
DESCRIPTORS = OFFERS | {offer.name: offer for offer in PLAIN_VECTORS}
GROUPS = {
    ALL: [*LENSES, *DESCRIPTORS],
    f"{ALL}-{DEFAULT}": list(LENSES),
    **{
        f"{ALL}-{family}": [name for name, offer in DESCRIPTORS.items() if offer.family == family]
        for family in FAMILIES
    },
}


@dataclass(frozen=True)
class Contender:
    """A descriptor with a measure or, with none, one of the portal's default rankings."""

    name: str
    measure: str
    family: str
    methods: tuple[Method, ...]


def contenders(requests: Sequence[str]) -> list[Contender]:
    """Each request is a method or a group, perhaps followed by a colon and a measure or `all`."""
    words = " ".join(requests).lower().replace(",", " ").split()
    if not words:
        raise CannotEvaluate("Name at least one method.")
    return list(dict.fromkeys(contender for word in words for contender in _requested(word)))


def _requested(word: str) -> list[Contender]:
    name, _, measure = word.partition(":")
    known = [*GROUPS, *GROUPS[ALL]]
    if name not in known:
        guesses = get_close_matches(name, known)
        advice = f"Did you mean {' or '.join(guesses)}?" if guesses else f"Choose from {', '.join(known)}."
        raise CannotEvaluate(f"No method is named “{name}”. {advice}")
    members = GROUPS.get(name, [name])
    if found := [contender for member in members for contender in _with_measure(member, measure)]:
        return found
    fitting = dict.fromkeys(each.measure for member in members for each in _with_measure(member, ALL))
    raise CannotEvaluate(
        f"“{measure}” does not fit {name}, which takes {', '.join(fitting) or 'no measure'}."
    )


def _with_measure(name: str, measure: str) -> list[Contender]:
    if name in LENSES:
        return [Contender(name, "", DEFAULT, tuple(LENSES[name].weights))] if measure in ("", ALL) else []
    offer = DESCRIPTORS[name]
    wanted = [each for each in offer.measures if (measure or offer.measures[0]) in (each, ALL)]
    return [Contender(name, each, offer.family, (offer.method,)) for each in wanted]
