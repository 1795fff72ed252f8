"""Keeps each series in the order that its catalogue lists it."""

from collections import defaultdict

from django.db import transaction

from gallery.models import Item


@transaction.atomic
def follow_catalogue(line: dict[int, int]) -> None:
    """Reorder by each item's line the categories that are listed in full, since a part says too little."""
    series: dict[int | None, dict[int, int]] = defaultdict(dict)
    recorded = Item.objects.filter(binned_at=None).exclude(import_key="").order_by("sequence", "pk")
    for item_id, category_id, sequence in recorded.values_list("pk", "category_id", "sequence"):
        series[category_id][item_id] = sequence
    for places in series.values():
        if places.keys() <= line.keys():
            for item_id, sequence in zip(sorted(places, key=line.__getitem__), places.values(), strict=True):
                if places[item_id] != sequence:
                    Item.objects.filter(pk=item_id).update(sequence=sequence)
