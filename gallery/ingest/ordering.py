"""Keeps each series in the order that its catalogue lists it."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction

from gallery.models import Item


@transaction.atomic
def follow_catalogue(item_ids: Iterable[int]) -> None:
    """Reorder the categories that the catalogue lists in full. A partial list says nothing about the rest."""
    line = {item_id: number for number, item_id in enumerate(item_ids)}
    series: dict[int | None, dict[int, int]] = defaultdict(dict)
    recorded = Item.objects.filter(binned_at=None).exclude(import_key="").order_by("sequence", "pk")
    for item_id, category_id, sequence in recorded.values_list("pk", "category_id", "sequence"):
        series[category_id][item_id] = sequence
    for places in series.values():
        if places.keys() <= line.keys():
            for item_id, sequence in zip(sorted(places, key=line.__getitem__), places.values(), strict=True):
                if places[item_id] != sequence:
                    Item.objects.filter(pk=item_id).update(sequence=sequence)
