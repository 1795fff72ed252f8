"""Looks up each new picture in the collection, once, when the worker has nothing better to do."""

import numpy as np
from django.db import transaction
from django.db.models import Q, QuerySet

from gallery.models import Picture
from search.describing.methods import KEYPOINTS
from search.indexes.files import descriptions_of
from search.models import Description
from search.samework.models import DuplicatesProgress, LikelyDuplicate

PICTURES_PER_TURN = 32


def uncompared() -> QuerySet[Description]:
    progress = DuplicatesProgress.objects.first() or DuplicatesProgress()
    return descriptions_of(KEYPOINTS, after=progress.last_description)


def compare_some() -> bool:
    """Compare the next few pictures with the rest, and tell whether there were any."""
    batch = list(uncompared().defer("data").select_related("picture__original")[:PICTURES_PER_TURN])
    if not batch:
        return False
    # Items in the bin take part, as they may come back. The page leaves them out.
    retired = list(Picture.objects.exclude(retired_at=None).order_by().values_list("pk", flat=True))
    pairs = [pair for description in batch for pair in _pairs_with(description.picture, retired)]
    with transaction.atomic():
        concerned = {picture.pk for pair in pairs for picture in (pair.first, pair.second)}
        remaining = Picture.objects.in_bulk(concerned).keys()
        LikelyDuplicate.objects.bulk_create(
            (pair for pair in pairs if {pair.first_id, pair.second_id} <= remaining), ignore_conflicts=True
        )
        DuplicatesProgress.objects.update_or_create(pk=1, defaults={"last_description": batch[-1].pk})
    return True


def _pairs_with(picture: Picture, retired: list[int]) -> list[LikelyDuplicate]:
    """Copies of one file are each paired with the earliest, or a hundred would make thousands of pairs."""
    from search.samework.finder import Example, find_matches

    same_file = Q(original=picture.original_id, page=picture.page)
    if earliest := Picture.objects.current().filter(same_file, pk__lt=picture.pk).order_by("pk").first():
        return [LikelyDuplicate(first=earliest, second=picture, is_identical=True)]
    if (example := Example.of_picture(picture)) is None:
        return []
    own = Picture.objects.filter(same_file | Q(item=picture.item_id)).values_list("pk", flat=True)
    unwanted = np.array([*own, *retired], np.int64)
    pairs = []
    for match in find_matches(example, lambda ids: ~np.isin(ids, unwanted)):
        sides = [(picture, match.overlap.in_source), (match.picture, match.overlap.in_target)]
        (first, first_outline), (second, second_outline) = sorted(sides, key=lambda side: side[0].pk)
        pairs.append(
            LikelyDuplicate(
                first=first,
                second=second,
                first_outline=first_outline.tolist(),
                second_outline=second_outline.tolist(),
                agreement=match.overlap.agreement,
            )
        )
    return pairs
