"""What a home shows of itself. Later versions may show more, and must show all that was recorded."""

import hashlib
import json

from django.apps import apps
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client, RequestFactory

from gallery import history
from gallery.accounts.roles import role_of
from gallery.models import Item, Site, Subject, Tombstone
from search.patterns.models import Library, Pattern

PASSWORD = "only-for-the-stored-home"
QUERIES = ["", "sort=title", "creator=Ada+Lund", "subject=Buildings", "from=1800&to=1899", "label=roof"]
COUNTED = ["search.Description", "search.Region", "search.Completion", "gallery.Batch"]
ADDRESSES = {"thumbnail", "image_service"}


def observe(token):
    visitor = Client(SERVER_NAME="localhost")
    curator = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {token}"})

    def firm(query):
        return [hit["id"] for hit in visitor.get(f"/api/search?{query}").json()["results"] if not hit["weak"]]

    def item_facts(item):
        answer = curator.get(f"/api/items/{item.slug}").json()
        pictures = item.pictures.order_by("pk")
        return {
            "record": history.snapshot(item),
            "answer": {name: value for name, value in answer.items() if name not in ADDRESSES},
            "for visitors": visitor.get(f"/items/{item.slug}").status_code,
            "thumbnails": [curator.get(one["thumbnail"]).status_code for one in answer.get("pictures", [])],
            "originals": [hashlib.sha256(one.original.fetch().read_bytes()).hexdigest() for one in pictures],
            "history": [[str(one.user), one.changes, str(one.made_at)] for one in item.revisions.all()],
            "edited": item.edited_fields,
        }

    request = RequestFactory().get("/")
    return {
        "items": {item.slug: item_facts(item) for item in Item.objects.order_by("pk")},
        "searches": {query: firm(query) for query in QUERIES},
        "first for words": [firm(f"q={words}")[0] for words in ("H+2", "ledger", "%22Ada+Lund%22+lane")],
        "subjects": [subject.path for subject in Subject.objects.order_by("pk")],
        "patterns": {one.name: [one.vector, one.ranges, one.is_held_back] for one in Pattern.objects.all()},
        "classifier": Library.get().training.classifier,
        "accounts": {
            user.username: [
                role_of(user),
                authenticate(request, username=user.username, password=PASSWORD) == user,
            ]
            for user in User.objects.order_by("pk")
        },
        "site": Site.get().title,
        "deleted": Tombstone.objects.count(),
        "rows": {label: apps.get_model(label).objects.count() for label in COUNTED},
    }


def report(token, target, backup=None):
    if backup:
        call_command("restore", backup)
    with open(target, "w") as file:  # noqa: PTH123
        json.dump(observe(token), file)
    call_command("verify")
