"""Which further methods are switched on. While none is, their algorithms are never imported."""

from typing import TYPE_CHECKING, NamedTuple

from search.describing.models import MethodChoice
from search.indexes import files
from search.indexes.space import live_table
from search.models import Description, Index

if TYPE_CHECKING:
    from search.describing.offers import Offer


class Choice(NamedTuple):
    offer: "Offer"
    measure: str


def choices() -> dict[str, Choice]:
    """The methods that are switched on, by name."""
    measures = dict(MethodChoice.objects.exclude(measure="").values_list("name", "measure"))
    if not measures:
        return {}
    from search.describing.offers import OFFERS

    return {name: Choice(offer, measures[name]) for name, offer in OFFERS.items() if name in measures}


def chosen_methods() -> list[tuple[str, str]]:
    """The name and title of each method that is switched on."""
    return [(name, choice.offer.title) for name, choice in choices().items()]


def switch_on(offer: "Offer", measure: str) -> None:
    """The worker then describes the pictures. Another measure needs no new descriptions."""
    if measure not in offer.measures:
        raise ValueError(f"The measures that fit {offer.name} are {', '.join(offer.measures)}.")
    MethodChoice.objects.update_or_create(name=offer.name, defaults={"measure": measure})


def switch_off(offer: "Offer") -> None:
    MethodChoice.objects.filter(name=offer.name).update(measure="")
    free_storage()
    # The disk gets its space back only once this process lets go of the mapped files.
    live_table.cache_clear()


def free_storage() -> None:
    """Remove what switched-off methods have stored. The worker repeats this, for late arrivals."""
    unwanted = MethodChoice.objects.filter(measure="").values("name")
    if (descriptions := Description.objects.filter(method__in=unwanted)).exists():
        descriptions.delete()
    for name in Index.objects.filter(method__in=unwanted).values_list("method", flat=True):
        files.discard(name)
