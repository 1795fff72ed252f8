"""The controls around the results: what is active, what would narrow it, the order and the pages."""

from dataclasses import dataclass
from math import ceil

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from gallery.browse.links import Address, Link, Pager, sort_links
from gallery.collection import Order
from gallery.facets import FACET_TITLES, facet_of, narrowing_periods
from gallery.templatetags.portal import years
from search.engine import Results
from search.explore.arrangements import Area
from search.query import Query

FACET_VALUES = 30


@dataclass(frozen=True)
class Chip:
    """An active part of the query."""

    kind: StrOrPromise
    label: str
    removal_url: str


@dataclass(frozen=True)
class Menu:
    name: str
    title: StrOrPromise
    links: list[Link]


def filter_chips(query: Query, address: Address) -> list[Chip]:
    chips = []
    for name, values in query.filters.items():
        chips += [Chip(FACET_TITLES[name], v, address.removing(name, v)) for v in dict.fromkeys(values)]
    chips += [Chip(_("Label"), name, address.removing("label", name)) for name in dict.fromkeys(query.label)]
    for area in dict.fromkeys(query.area):
        chips.append(
            Chip(_("Area of the map"), Area.read(area).arrangement.title, address.removing("area", area))
        )
    if span := years(query.first_year, query.last_year):
        chips.append(Chip(_("Date"), span, address.changed({"from": None, "to": None})))
    # Words alone need no chip, as the search box shows them.
    if query.q and (chips or query.like or query.example or query.colour or query.layout):
        chips.insert(0, Chip(_("Words"), query.q, address.changed({"q": None})))
    return chips


def facet_menus(results: Results, address: Address) -> list[Menu]:
    menus = []
    for name, title in FACET_TITLES.items():
        values = facet_of(results.collection, name).narrowing(results.firm, FACET_VALUES)
        if links := [Link(v.label, address.adding(name, v.value), count=count) for v, count in values]:
            menus.append(Menu(name, title, links))
    return menus


def date_links(query: Query, results: Results, address: Address) -> list[Link]:
    """A period replaces the years that are set, so only one within them keeps the promise of its count."""
    return [
        Link(years(p.first, p.last), address.changed({"from": p.first, "to": p.last}), count=p.count)
        for p in narrowing_periods(results.collection, results.firm)
        if (query.first_year is None or p.first >= query.first_year)
        and (query.last_year is None or p.last <= query.last_year)
    ]


def order_links(query: Query, results: Results, address: Address) -> list[Link]:
    if not results.is_ranked:
        return sort_links(address, query.sort or Order.CATALOGUE)
    best = Link(_("Best match"), address.changed({"sort": None}), query.sort is None)
    return [best, *sort_links(address, query.sort)]


def pager_of(query: Query, results: Results, address: Address) -> Pager:
    """Pages are counted from the offset, which need not be a multiple of the limit."""
    number = ceil(query.offset / query.limit) + 1
    last = max(1, number - 1 + ceil((results.total - query.offset) / query.limit))

    def url_of(page: int) -> str:
        return address.changed({"offset": max(0, query.offset + (page - number) * query.limit) or None})

    return Pager(number, last, url_of)
