"""Items as a grid shows them, fetched in a constant number of queries."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from gallery.audience import Audience
from gallery.models import Attribution, Item, Picture
from gallery.models.items import display_title, item_url
from gallery.models.pictures import THUMBNAIL, rendition_url


@dataclass(frozen=True, slots=True)
class Preview:
    picture_id: int
    name: str
    width: int
    height: int
    sha256: str
    number: int
    """Its place among its item's pictures, from 1."""

    @property
    def thumbnail(self) -> str:
        return self.url(THUMBNAIL)

    def url(self, size: int) -> str:
        return rendition_url(self.picture_id, self.sha256, size)


@dataclass(frozen=True, slots=True)
class Card:
    item_id: int
    slug: str
    url: str
    title: str
    creators: list[str]
    date: str
    notice: str
    visibility: str
    picture: Preview | None

    @property
    def example_name(self) -> str:
        """What `like` takes to mean the picture that this card shows."""
        return example_name(self.slug, self.picture.number if self.picture else 1)

    @property
    def picture_page(self) -> str:
        """The item's page, turned to the picture that this card shows."""
        return (
            f"{self.url}?picture={self.picture.number}"
            if self.picture and self.picture.number > 1
            else self.url
        )


def example_name(slug: str, number: int) -> str:
    return slug if number == 1 else f"{slug}~{number}"


def cards_for(audience: Audience, item_ids: Sequence[int], picture_ids: Sequence[int] = ()) -> list[Card]:
    """The items' cards in the order given, without any that the audience may not see.

    A card shows the item's first picture, unless `picture_ids` holds another of its pictures.
    """
    fields = ("pk", "slug", "title", "identifier", "date_text", "notice", "visibility", "first_picture_id")
    rows = {
        row[0]: row for row in Item.objects.visible_to(audience).filter(pk__in=item_ids).values_list(*fields)
    }
    previews = _previews({row[-1] for row in rows.values() if row[-1]}, set(picture_ids))
    creators = defaultdict(list)
    for item_id, name in Attribution.objects.filter(item__in=list(rows)).values_list(
        "item_id", "creator__name"
    ):
        creators[item_id].append(name)

    def card(item_id: int) -> Card:
        _, slug, title, identifier, date, notice, visibility, _ = rows[item_id]
        preview = previews.get(item_id)
        title = display_title(title, preview.name if preview else None, identifier)
        url = item_url(slug)
        return Card(item_id, slug, url, title, creators[item_id], date, notice, visibility, preview)

    return [card(item_id) for item_id in item_ids if item_id in rows]


def _previews(firsts: set[int], preferred: set[int]) -> dict[int, Preview]:
    current = Picture.objects.current()
    # Numbering a later picture takes those before it.
    with_later = current.filter(pk__in=preferred - firsts).values("item_id")
    pictures = current.filter(Q(pk__in=firsts) | Q(item__in=with_later))
    numbers: Counter[int] = Counter()
    previews: dict[int, Preview] = {}
    for pk, item_id, path, width, height, sha256 in pictures.values_list(
        "pk", "item_id", "path", "width", "height", "original_id"
    ):
        numbers[item_id] += 1
        if pk in preferred or item_id not in previews:
            previews[item_id] = Preview(pk, path.rpartition("/")[2], width, height, sha256, numbers[item_id])
    return previews
