"""An item's public record in the fifteen elements of Dublin Core."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from gallery.audience import Audience
from gallery.models import Attribution, Category, Item, Site, Tagging
from gallery.openweb.facts import PREVIEW_SIZE, preview_of, years_of
from gallery.rights import rights_of
from gallery.trees import Node, tree_of


@dataclass(frozen=True)
class PublicRecord:
    item_id: int
    slug: str
    set_spec: str
    preview: str
    elements: list[tuple[str, str]]


def public_records(item_ids: Collection[int], origin: str) -> list[PublicRecord]:
    """Of those among the items that visitors may see. Addresses start with `origin`."""
    items = Item.objects.visible_to(Audience.VISITOR).filter(pk__in=item_ids)
    attributions = Attribution.objects.filter(item__in=item_ids).values_list(
        "item_id", "creator__name", "role"
    )
    creators = _by_item((pk, f"{name} ({role})" if role else name) for pk, name, role in attributions)
    subjects = _by_item(Tagging.objects.filter(item__in=item_ids).values_list("item_id", "subject__name"))
    categories, publisher = tree_of(Category), Site.get().title
    records = []
    for item in items.select_related("first_picture").defer("imported", "extra").order_by("pk"):
        lineage, rights, picture = categories.lineage(item.category_id), rights_of(item), preview_of(item)
        values = {
            "title": [str(item)],
            "creator": creators[item.pk],
            "subject": subjects[item.pk],
            "description": [item.notice, item.description],
            "publisher": [publisher],
            "date": list(dict.fromkeys([item.date_text, years_of(item)])),
            "type": [item.object_type, "Image" if item.first_picture else ""],
            "format": [item.medium, item.dimensions],
            "identifier": [origin + item.get_absolute_url(), item.identifier],
            "source": [" > ".join(node.name for node in lineage)],
            "relation": [origin + picture.thumbnail_url] if picture else [],
            "coverage": [item.place],
            "rights": [rights.uri or "", rights.text, item.credit_line],
        }
        elements = [(name, text) for name, texts in values.items() for text in texts if text]
        preview = picture.url(PREVIEW_SIZE) if picture else ""
        records.append(PublicRecord(item.pk, item.slug, set_spec(lineage), preview, elements))
    return records


def set_spec(lineage: Iterable[Node]) -> str:
    return ":".join(node.slug for node in lineage)


def _by_item(pairs: Iterable[tuple[int, str]]) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for item_id, text in pairs:
        groups[item_id].append(text)
    return groups
