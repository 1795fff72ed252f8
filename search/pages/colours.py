"""The controls of a search by colour: the swatches to choose from, and the mixture that is chosen."""

from dataclasses import dataclass
from itertools import accumulate

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from gallery.browse.links import Address
from search.query import MOST_COLOURS, Query

FAMILIES = (
    ("pink", "rose", "vermilion", "red", "burgundy"),
    ("peach", "orange", "terracotta", "burnt sienna", "burnt umber"),
    ("cream", "naples yellow", "yellow", "ochre", "bronze"),
    ("sage", "leaf green", "green", "olive green", "dark green"),
    ("celadon", "verdigris", "teal", "viridian", "slate"),
    ("pale blue", "sky blue", "cerulean", "ultramarine", "prussian blue"),
    ("lilac", "mauve", "madder", "purple", "aubergine"),
    ("parchment", "buff", "fawn", "brown", "dark brown"),
    ("white", "silver", "grey", "charcoal", "black"),
)
PERCENTAGES = (5, *range(10, 101, 10))


@dataclass(frozen=True)
class Swatch:
    name: str
    code: str
    url: str


@dataclass(frozen=True)
class Picker:
    swatches: list[Swatch]
    names: list[str]
    path: str
    fields: list[tuple[str, str]]


@dataclass(frozen=True)
class Ingredient:
    typed: str
    """The colour as the address gives it, without its share."""
    name: str
    code: str
    percentage: float | None
    removal_url: str
    start: float
    width: float
    """Its part of the bar that shows the mixture, in hundredths."""

    @property
    def percentages(self) -> list[float]:
        return sorted({*PERCENTAGES, self.percentage or PERCENTAGES[0]})


@require_safe
def colours(request: HttpRequest) -> HttpResponse:
    picker = picker_of(Query.model_validate({}), Address(reverse("search"), {}))
    return render(request, "search/colours.html", {"picker": picker})


def picker_of(query: Query, address: Address) -> Picker | None:
    """None once the search has as many colours as it takes."""
    from search.vision.colour.names import NAMES

    if len(query.colour) >= MOST_COLOURS:
        return None
    chosen = {code for code, _ in query.colours}

    def swatch(name: str) -> Swatch:
        url = address.changed({}) if NAMES[name] in chosen else address.adding("colour", name)
        return Swatch(name, NAMES[name], url)

    swatches = [swatch(name) for family in FAMILIES for name in family]
    return Picker(swatches, sorted(NAMES), address.path, address.fields_besides())


def mixture_of(query: Query, address: Address) -> list[Ingredient]:
    if not query.colour:
        return []
    from search.vision.colour.names import name_of
    from search.vision.colour.search import Wanted, target_shares

    widths = (100 * target_shares([Wanted(*colour) for colour in query.colours])).tolist()
    starts = accumulate(widths[:-1], initial=0)
    mixture = []
    for entry, (code, share), start, width in zip(query.colour, query.colours, starts, widths, strict=True):
        typed = entry.partition(":")[0].strip()
        is_code = set(typed.lower()) <= set("#0123456789abcdef")
        name, percentage = name_of(code) if is_code else typed, share and round(100 * share, 2)
        mixture.append(
            Ingredient(typed, name, code, percentage, address.removing("colour", entry), start, width)
        )
    return mixture
