"""The built-in sample's labels: the parts of some of its houses, as the program that drew them knows them."""

import json

from django.db import transaction

from gallery.models import Picture, Subject
from gallery.sample import LOCATION
from gallery.sample.houses import draw_house
from gallery.sample.load import house_file
from gallery.text import name_key
from search.patterns import coco
from search.patterns.models import Completion, Pattern, Region, Source

LABELLED = range(8)
"""Between them they have every colour and light. The machine labels the others."""


def label_houses() -> None:
    images, annotations, names = [], [], {}
    for number in LABELLED:
        house = draw_house(number)
        images.append({"id": number, "file_name": house_file(number)})
        for name, corners in house.parts:
            names[name] = {"id": name, "name": name}
            polygon = [value for corner in corners for value in corner]
            annotations.append({"image_id": number, "category_id": name, "segmentation": [polygon]})
    # The photographs show no such parts, and so teach what is not one.
    others = Picture.objects.filter(source__location=LOCATION).exclude(item__category__key="houses")
    images += [{"id": picture.path, "file_name": picture.path} for picture in others]
    document = {"images": images, "categories": list(names.values()), "annotations": annotations}
    coco.import_labels(json.dumps(document).encode())
    houses = Subject.objects.filter(key="houses").first()
    Pattern.objects.filter(key__in=map(name_key, names), subject=None).update(subject=houses)


@transaction.atomic
def forget_houses() -> None:
    """For when a real collection comes. A pattern stays only if somebody has labelled with it since."""
    pictures = Picture.objects.filter(source__location=LOCATION)
    drawn = Region.objects.filter(picture__in=pictures, source=Source.CURATOR, made_by=None)
    patterns = set(drawn.values_list("pattern", flat=True))
    if not patterns:
        return
    Completion.objects.filter(picture__in=pictures, pattern__in=patterns).delete()
    drawn.delete()
    Region.objects.filter(pattern__in=patterns, source=Source.MODEL).delete()
    Pattern.objects.filter(pk__in=patterns, regions=None).delete()
