"""Labels, made directly or as the studio's editor makes them."""

from django.urls import reverse

from search.patterns.models import Region, Source
from search.vision.objects.shapes import Shape

BOX = (0.1, 0.2, 0.3, 0.2)
OTHER_BOX = (0.6, 0.6, 0.2, 0.3)


def given(picture, pattern, box=BOX, **fields):
    region = Region.at(Shape.of_box(*box), picture=picture, pattern=pattern, **fields)
    region.save()
    return region


def guessed(picture, pattern, box=BOX, confidence=0.7):
    return given(picture, pattern, box, source=Source.MODEL, confidence=confidence)


def act(client, picture, action, **details):
    url = reverse("admin:studio-labels", args=[picture.pk])
    return client.post(url, {"action": action, **details}, content_type="application/json")


def label(client, picture, name, box=BOX, **details):
    return act(client, picture, "label", name=name, shape={"box": box}, **details)


def shown(client, picture):
    return client.get(reverse("admin:studio-labels", args=[picture.pk])).json()["state"]["labels"]


def stored(source=Source.CURATOR):
    return sorted((region.pattern.name, region.box) for region in Region.objects.filter(source=source))
