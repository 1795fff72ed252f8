"""Links from one state of a listing to another. The address holds all of the state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gallery.collection import Order

ORDER_TITLES = {
    Order.CATALOGUE: _("Catalogue order"),
    Order.TITLE: _("Title, A to Z"),
    Order.OLDEST: _("Oldest first"),
    Order.NEWEST: _("Newest first"),
    Order.ADDED: _("Recently added"),
}
PAGING = ("page", "offset")

Change = str | int | Sequence[str] | None


@dataclass(frozen=True)
class Link:
    label: StrOrPromise
    url: str
    is_current: bool = False
    count: int | None = None


@dataclass(frozen=True)
class Address:
    path: str
    parameters: Mapping[str, list[str]]

    @classmethod
    def of(cls, request: HttpRequest) -> "Address":
        """Without empty parameters, and back on the first page, where any change leads."""
        given = {
            name: [value.strip() for value in values if value.strip()] for name, values in request.GET.lists()
        }
        return cls(request.path, {name: values for name, values in given.items() if name not in PAGING})

    def changed(self, changes: Mapping[str, Change]) -> str:
        """None leaves a parameter out."""
        pairs = (
            _encoded(name, str(value))
            for name, change in {**self.parameters, **changes}.items()
            for value in (change if isinstance(change, list | tuple) else [change])
            if value is not None
        )
        return f"{self.path}?{'&'.join(pairs)}".removesuffix("?")

    def adding(self, name: str, value: str) -> str:
        return self.changed({name: [*self.parameters.get(name, []), value]})

    def removing(self, name: str, value: str) -> str:
        return self.changed({name: [other for other in self.parameters.get(name, []) if other != value]})

    def fields_besides(self, *names: str) -> list[tuple[str, str]]:
        """What a form must carry as hidden fields, if it asks for these parameters itself."""
        return [(name, v) for name, values in self.parameters.items() if name not in names for v in values]


@lru_cache(maxsize=4096)  # A page of results repeats its parameters in some 200 links.
def _encoded(name: str, value: str) -> str:
    return urlencode({name: value})


def sort_links(address: Address, current: Order | None) -> list[Link]:
    return [
        Link(title, address.changed({"sort": order}), order is current)
        for order, title in ORDER_TITLES.items()
    ]


@dataclass(frozen=True)
class Pager:
    number: int
    last: int
    url_of: Callable[[int], str]

    @property
    def previous(self) -> str:
        return self.url_of(min(self.number - 1, self.last)) if self.number > 1 else ""

    @property
    def next(self) -> str:
        return self.url_of(self.number + 1) if self.number < self.last else ""

    @property
    def links(self) -> list[Link | None]:
        """The pages nearby and at the ends, with None for each gap."""
        numbers = Paginator(range(self.last), 1).get_elided_page_range(
            min(self.number, self.last), on_each_side=1, on_ends=1
        )
        return [
            Link(str(n), self.url_of(n), n == self.number) if isinstance(n, int) else None for n in numbers
        ]


def paged(request: HttpRequest, total: int, size: int, parameter: str = "page") -> tuple[slice, Pager]:
    """The part of a list that the request asks for. A page past the end is the last."""
    page, address = Paginator(range(total), size).get_page(request.GET.get(parameter)), Address.of(request)
    pager = Pager(
        page.number, page.paginator.num_pages, lambda n: address.changed({parameter: n if n > 1 else None})
    )
    return slice((page.number - 1) * size, page.number * size), pager
