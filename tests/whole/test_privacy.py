"""Walks every URL pattern: to a visitor, a hidden item must make no difference at all.

A new route is covered as soon as it is added. If it has a new kind of parameter, give that a value below.
"""

import itertools
import re
from datetime import date

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from gallery.models import Category, Creator, Item, Subject, Visibility
from search.patterns.models import Pattern, Region
from search.vision.objects.shapes import Shape
from tests.pictures import photo
from tests.search.asking import describe

HIDDEN = {"id": "ZQ 7", "title": "Zanzibar quarrel", "artist": "Zeno Quist", "subjects": "Things > Zithers"}
HIDDEN |= {
    "category": "Paintings > Zealand",
    "medium": "Zinc",
    "place": "Zug",
    "type": "Zoetrope",
    "date": "1412",
}
SHOWN = {
    "artist": "Ada Lund",
    "subjects": "Things",
    "category": "Paintings",
    "date": "1900",
    "donor": "Xanthippe",
}
WAYS_TO_HIDE = [
    {"visibility": Visibility.PRIVATE},
    {"visibility": Visibility.DRAFT},
    {"visibility": Visibility.EMBARGOED, "embargo_until": date(2999, 1, 1)},
    {"binned_at": timezone.now()},
]
QUERIES = [
    *("", "q=zanzibar", "q=zanzibra", "q=ze", "q=zq+7", "q=motorcycle&facets=1", "facets=1&sort=title"),
    *(
        "like=zq-7",
        "like=a",
        "like=a&unlike=zq-7",
        "like=a&by=colour",
        "like=a&by=same-work",
        "colour=b22222",
    ),
    *("creator=Zeno+Quist", "subject=Zithers", "category=Zealand", "medium=Zinc", "from=1400&to=1450"),
    *("label=zip", "q=zip"),
    'layout=[{"label":"zip","look":1,"box":[0.1,0.1,0.5,0.5]}]',
    'layout=[{"words":"motorcycle","box":[0,0,1,1]},{"colour":"red","box":[0,0,0.5,0.5]}]',
]
EXPLORING = [
    *("?view=forces", "?view=spiral&centre=zq-7", "?arrange=date-colour", "/names?tiles=1_0_0"),
    *("/tiles?tiles=0_0_0", "/tiles?tiles=5_0_-1&arrange=date", "/tally?area=colour~0~0_0_99_0_0_99"),
]
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def addresses(hidden):
    picture = hidden.first_picture
    values = {
        "slug": [
            hidden.slug,
            "a",
            "zeno-quist",
            "zithers",
            "zealand",
            "things",
            "paintings",
            "ada-lund",
            "zip",
        ],
        "id": [hidden.slug, "a"],
        "picture_id": [picture.pk],
        "checksum": [picture.original_id[:8]],
        "size": [512, 2048, "max"],
        "identifier": [f"{picture.pk}-{picture.original_id[:8]}"],
        "region": ["full"],
        "rotation": [0],
        "file_name": ["default.jpg"],
        "panel": ["hues"],
        "page": [1],
        "token": ["0" * 32],
    }
    for route in routes():
        if route.startswith("admin/"):
            yield "/" + PARAMETER.sub(str(hidden.pk), route)
            continue
        names = PARAMETER.findall(route)
        for chosen in itertools.product(*(values[name] for name in names)):
            path = "/" + PARAMETER.sub("{}", route).format(*chosen)
            asks = not names and (
                "search" in route or "suggest" in route or route == "explore" or route.startswith("compose")
            )
            yield from (f"{path}?{query}" for query in (QUERIES if asks else [""]))
    yield from (f"/explore{rest}" for rest in EXPLORING)
    yield f"/explore/sheets/48.jpg?pictures={picture.pk}"


def what_a_visitor_sees(urls):
    seen, client = {}, Client()
    for url, headers in itertools.product(urls, ({}, {"HX-Request": "true"})):
        if not headers or not re.search(r"^/admin/|^/api/|\?(?!$|q=zanzibar|like=zq)", url):
            client.cookies.clear()
            response = client.get(url, headers=headers)
            body = b"".join(response.streaming_content) if response.streaming else response.content
            body = re.sub(rb"<responseDate>[^<]*", b"", body)
            seen[url, bool(headers)] = response.status_code, re.sub(rb"\b[A-Za-z0-9]{64}\b", b"csrf", body)
    return seen


def test_a_hidden_item_makes_no_difference_to_any_route(scans):
    scans.add("a.jpg", image=photo("motorcycle")).add("b.jpg", image=photo("cat"))
    scans.add("zq.jpg", image=photo("motorcycle-again"))
    scans.describe(
        HIDDEN | {"file": "zq.jpg"},
        SHOWN | {"id": "a", "file": "a.jpg"},
        SHOWN | {"id": "b", "file": "b.jpg"},
    ).store()
    describe()
    hidden = Item.objects.get(slug="zq-7")
    zips = Pattern.objects.create(name="Zip", subject=Subject.objects.get(name="Things"))
    Region.at(Shape.of_box(0.1, 0.1, 0.5, 0.5), picture=hidden.first_picture, pattern=zips).save()
    Item.objects.update(downloadable=True)
    for kind in (Category, Subject):
        kind.objects.update(cover=hidden)
    urls = list(dict.fromkeys(addresses(hidden)))
    public = what_a_visitor_sees(urls)
    assert not [url for url, (status, body) in public.items() if status >= 500 or b"Xanthippe" in body]

    seen = []
    for way in WAYS_TO_HIDE:
        Item.objects.filter(pk=hidden.pk).update(**{"visibility": Visibility.PUBLIC} | way)
        # One rule decides for every way of hiding, so the others need only the routes that name the item.
        seen.append(
            what_a_visitor_sees([url for url in urls if not seen or re.search("zq|/pictures/|/iiif/", url)])
        )
    hidden.delete()
    for kind in (Category, Subject, Creator, Pattern):
        kind.objects.filter(name__startswith="Z").delete()
    absent = what_a_visitor_sees(urls)

    assert sum(public[url] != absent[url] for url in absent) > 30, (
        "the walk must notice the item while it is public"
    )
    for way, pages in zip(WAYS_TO_HIDE, seen, strict=True):
        assert [url for url in pages if pages[url] != absent[url]] == [], way


@pytest.mark.parametrize("url", ["/", "/search?q={}", "/items/a", "/browse/captions", "/browse/subjects"])
def test_catalogue_text_stays_text(scans, no_models, client, url):
    markup = "\"'><img src=x onerror=alert(1)>"
    scans.describe(
        {"id": "a", "title": "A", "artist": "B", "subjects": "C", "category": "D", "file": "a.jpg"}
    ).store()
    Item.objects.update(
        **dict.fromkeys(("title", "description", "medium", "date_text", "notice", "rights"), markup)
    )
    for kind in (Category, Subject, Creator):
        kind.objects.update(name=markup)
    response = client.get(url.format(markup))
    assert response.status_code == 200
    assert "<img src=x" not in response.text
    assert "unsafe" not in response["Content-Security-Policy"]
