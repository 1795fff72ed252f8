"""A search by example as the page shows it: the example, the ways to compare, and the marks on results."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from gallery.audience import Audience
from gallery.browse.links import Address
from gallery.templatetags.portal import large_source
from search.describing.choices import chosen_methods
from search.engine import Hit
from search.examples import example_picture, kept_pixels
from search.query import Box, Query
from search.samework.signal import SAME_WORK, VERIFIED
from search.signals.evidence import Outline

MAIN_LIKENESSES = {
    "": gettext_lazy("Subject"),
    "colour": gettext_lazy("Colour"),
    "texture": gettext_lazy("Texture"),
    "shape": gettext_lazy("Shape"),
}


@dataclass(frozen=True)
class Example:
    title: str
    url: str
    """Its work's page. An upload has none."""
    source: str
    """Its picture, unless that is sensitive."""
    width: int
    height: int
    removal_url: str
    outline: Outline | None
    whole_url: str


@dataclass(frozen=True)
class Likeness:
    name: str
    title: StrOrPromise
    url: str
    is_current: bool


@dataclass(frozen=True)
class Likenesses:
    """The values of `by`."""

    main: list[Likeness]
    others: list[Likeness]

    @property
    def other(self) -> Likeness | None:
        return next((likeness for likeness in self.others if likeness.is_current), None)


@dataclass(frozen=True)
class Mark:
    title: str
    thumbnail: str
    is_liked: bool
    removal_url: str


@dataclass(frozen=True)
class Markable:
    hit: Hit
    position: int
    more_url: str
    less_url: str


def example_of(query: Query, address: Address, audience: Audience) -> Example | None:
    """The picture that a box belongs to: the upload, or else the first that is liked."""
    outline, whole = query.box and _corners(query.box), address.changed({"box": None})
    if query.example:
        height, width = kept_pixels(query.example).shape[:2]
        source = reverse("example", args=[query.example])
        removal = address.changed({"example": None, "box": None} | ({} if query.like else {"by": None}))
        return Example(_("Your picture"), "", source, width, height, removal, outline, whole)
    if not query.like:
        return None
    picture = example_picture(audience, query.like[0])
    item, removal = picture.item, _unmarking(query, address, "like", query.like[0])
    source, url = "" if item.notice else large_source(picture), reverse("item", args=[item.slug])
    return Example(str(item), url, source, picture.width, picture.height, removal, outline, whole)


def likenesses(query: Query, address: Address) -> Likenesses:
    current = "" if query.by == "subject" else query.by

    def offered(ways: Iterable[tuple[str, StrOrPromise]]) -> list[Likeness]:
        return [Likeness(by, title, address.changed({"by": by or None}), by == current) for by, title in ways]

    others = [(SAME_WORK, _("The same work")), *chosen_methods()]
    return Likenesses(offered(MAIN_LIKENESSES.items()), offered(others))


def marks_of(query: Query, address: Address, audience: Audience) -> list[Mark]:
    """What the visitor has marked. An example that the whole search rests on is no mark."""
    liked = query.like if query.example or query.q or query.colour or query.layout else query.like[1:]
    marks = []
    for parameter, names in (("like", liked), ("unlike", query.unlike)):
        for name in dict.fromkeys(names):
            picture = example_picture(audience, name)
            thumbnail = "" if picture.item.notice else picture.thumbnail_url
            removal = _unmarking(query, address, parameter, name)
            marks.append(Mark(str(picture.item), thumbnail, parameter == "like", removal))
    return marks


def markable(hits: list[Hit], query: Query, address: Address) -> list[Markable]:
    """A mark leads back to the same position or, from a later page, to the start of the new ranking."""

    def marking(parameter: str, hit: Hit, position: int) -> str:
        anchor = "" if query.offset else f"#result-{position}"
        return address.adding(parameter, hit.card.example_name) + anchor

    return [
        Markable(hit, position, marking("like", hit, position), marking("unlike", hit, position))
        for position, hit in enumerate(hits, 1)
    ]


def answer_of(query: Query, hits: list[Hit]) -> Hit | None:
    """The best result, if it is verified to be the same work as the example."""
    best = hits[0] if hits and not query.offset and not query.sort else None
    return best if best and not best.weak and str(VERIFIED) in best.reasons else None


def _unmarking(query: Query, address: Address, parameter: str, name: str) -> str:
    """The box goes with its picture, and the way to compare with the last example."""
    kept = [other for other in address.parameters[parameter] if other != name]
    if parameter == "like" and not query.example and name == query.like[0]:
        return address.changed({"like": kept, "box": None} | ({} if kept else {"by": None}))
    return address.changed({parameter: kept})


def _corners(box: Box) -> Outline:
    x, y, width, height = box
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
