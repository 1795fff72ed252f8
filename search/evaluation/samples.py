"""Pictures whose classes are known: the portal's own, and a fair part of any large set."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.models import Category, Item, Picture
from gallery.renditions import pixels_of
from search.describing.sight import USUAL_SIZE
from search.evaluation.errors import CannotEvaluate
from search.vision.arrays import Pixels

USUAL_PICTURES = 2000
FEWEST_PICTURES = 4
SMALLEST_SHARE = 20


@dataclass(frozen=True)
class Sample:
    name: str
    label: str
    load: Callable[[], Pixels]
    picture_id: int | None = None
    """Given if the portal holds the picture, and so perhaps its descriptions."""


def of_categories() -> list[Sample]:
    """The first picture of each item that has a category. Its other pages would be too easy to find."""
    items = Item.objects.visible_to(Audience.CURATOR).exclude(category=None).exclude(first_picture=None)
    categories = Category.objects.in_bulk()

    def label(category: Category) -> str:
        above = category.parent_id
        return f"{label(categories[above])} / {category.name}" if above else category.name

    rows = items.order_by("pk").values_list("first_picture__path", "category", "first_picture")
    return [
        Sample(path, label(categories[category]), partial(_pixels, pk), pk) for path, category, pk in rows
    ]


def thinned(samples: Sequence[Sample], most: int) -> list[Sample]:
    """At most so many, always the same: an even share of each class, or of some if there are too many.

    They come shuffled, so that a method gains nothing from the order in which it breaks ties.
    """
    chance, classes = random.Random(0), defaultdict(list)
    for sample in chance.sample(samples, len(samples)):
        classes[sample.label].append(sample)
    sizes = [len(members) for members in classes.values()]
    share = min(SMALLEST_SHARE, most // 2)
    while share < max(sizes, default=0) and sum(min(size, share + 1) for size in sizes) <= most:
        share += 1
    kept = [sample for members in classes.values() for sample in members[:share]][:most]
    return chance.sample(kept, len(kept))


def check_classes(samples: Sequence[Sample]) -> None:
    labels = {sample.label for sample in samples}
    if len(labels) < 2 or len(labels) == len(samples):
        message = _(
            "A comparison needs two classes or more, and two pictures in one of them. "
            "Pictures with a class: %(pictures)d. Classes: %(classes)d."
        )
        raise CannotEvaluate(message % {"pictures": len(samples), "classes": len(labels)})


def _pixels(picture_id: int) -> Pixels:
    if picture := Picture.objects.select_related("original").filter(pk=picture_id).first():
        return pixels_of(picture, USUAL_SIZE)
    raise FileNotFoundError(_("It has been deleted."))
