"""Edits an item by filling in the admin's own form, so that both have the same rules and the same history."""

from datetime import date
from typing import Annotated, cast

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from pydantic import ConfigDict, Field, StrictBool, StrictInt, StringConstraints, with_config
from typing_extensions import TypedDict

from gallery.catalogue.dates import read_date
from gallery.curation.item_form import ItemForm
from gallery.curation.pages import curator
from gallery.ingest.vocabulary import Vocabulary
from gallery.models import ExtraField, Item, Visibility
from gallery.models.items import SMALLEST_CAP
from gallery.text import name_key
from search.api.replies import invalid
from search.query import Year

MOST_VALUES = 500
Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500, pattern=r"^[^\x00]+$")]
Names = Annotated[list[Name], Field(max_length=MOST_VALUES)]
STRICT = ConfigDict(extra="forbid", use_attribute_docstrings=True)
IN_FORM = {"type": "object_type", "text": "date_text", "creators": "creator_list", "subjects": "subject_list"}


@with_config(STRICT)
class NewDating(TypedDict, total=False):
    """A date to set."""

    text: Text
    """The wording. Given alone, it sets the years too."""
    earliest: Annotated[Year, Field(strict=True)] | None
    """A year, negative for BC, or null."""
    latest: Annotated[Year, Field(strict=True)] | None
    """Likewise."""


@with_config(STRICT)
class Changes(TypedDict, total=False):
    """The fields to change. Those left out stay as they are, and an empty value clears one."""

    identifier: Text
    """The inventory number, which no other item may have."""
    title: Text
    """Left empty, the file name is shown."""
    creators: Names
    """All of them, in order. A new one may have details, as in `Anna Ancher (1859–1935)`."""
    date: NewDating
    """The wording, the years, or both."""
    description: Text
    """Plain text."""
    subjects: Names
    """All of them, in order. `Animals > Birds` is a place in the hierarchy."""
    category: Name | None
    """`Prints > Maps` is a category within another. One that does not exist is made."""
    type: Text
    """The kind of object."""
    medium: Text
    """Material and technique."""
    dimensions: Text
    """Of the object."""
    place: Text
    """Where it was made, or what it shows."""
    credit_line: Text
    """To be given with any reproduction."""
    rights: Text
    """Your own wording, or the name or URI of a standard statement, or both on separate lines."""
    notice: Text
    """A sensitivity notice. It keeps the item out of covers and previews."""
    other_fields: Annotated[
        dict[Name, Annotated[list[Text], Field(max_length=MOST_VALUES)]], Field(max_length=MOST_VALUES)
    ]
    """Values by the field's name. A new field is for staff only, and an empty list removes one."""
    visibility: Visibility
    """`embargoed` needs `embargo_until`."""
    embargo_until: date | None
    """The day on which the item becomes public."""
    downloadable: StrictBool
    """Whether visitors may download the original."""
    size_cap: Annotated[StrictInt, Field(ge=SMALLEST_CAP, lt=2**31)] | None
    """The longest side that visitors get, in pixels."""


@transaction.atomic
def apply(request: HttpRequest, item: Item, changes: Changes) -> None:
    """Raises Refusal, and has then changed nothing."""
    if item.pk:
        item.refresh_from_db()
    form_class = cast(type[ItemForm], admin.site.get_model_admin(Item).get_form(request, item))
    terms, roles = _terms(item, changes)
    entries: dict[str, object] = {**changes, **terms, **_dating(item, changes.get("date", {}))}
    entries = {IN_FORM.get(name, name): value for name, value in entries.items()}
    shown = {field.name: field.value() for field in form_class(instance=item)}
    form = form_class(_as_posted(shown | entries | {"unread_date": entries.get("date_text")}), instance=item)
    for name, messages in form.errors.items():
        raise invalid(next((ours for ours in IN_FORM if IN_FORM[ours] == name), name), str(messages[0]))
    # The form has the years follow a new wording unless they were altered, and here they were given.
    for name in entries.keys() & {"earliest", "latest"}:
        setattr(item, name, entries[name])
    _set_other_fields(item, changes.get("other_fields", {}))
    form.save_as(curator(request))
    for creator_id, role in roles.items():
        item.attributions.filter(creator=creator_id).update(role=role)


def check(request: HttpRequest, changes: Changes) -> None:
    """Raises the Refusal that a new item would get."""
    with transaction.atomic():
        apply(request, Item(), changes)
        transaction.set_rollback(True)


def _terms(item: Item, changes: Changes) -> tuple[dict[str, object], dict[int, str]]:
    """Their ids, and the creators' roles. A name that the item has already means that one, not a namesake."""
    vocabulary, roles = Vocabulary(), {}
    terms: dict[str, object] = {}
    if "creators" in changes:
        own = dict(item.creators.values_list("name", "pk")) if item.pk else {}
        credits = [
            (own[name], "") if name in own else vocabulary.creator(name) for name in changes["creators"]
        ]
        terms["creators"], roles = list(dict(credits)), {pk: role for pk, role in credits if role}
    if "subjects" in changes:
        own = dict(item.subjects.values_list("name", "pk")) if item.pk else {}
        terms["subjects"] = [own.get(name) or vocabulary.subject(name) for name in changes["subjects"]]
    if path := changes.get("category"):
        is_own = item.category and item.category.name == path
        terms["category"] = item.category_id if is_own else vocabulary.category(path)
    return terms, roles


def _dating(item: Item, given: NewDating) -> dict[str, object]:
    wording = given.get("text", "").strip()
    if "text" not in given or wording == item.date_text:
        return {**given}
    years = read_date(wording) if wording else None
    if wording and years is None and not given.keys() >= {"earliest", "latest"}:
        reason = _("No years can be read from “%s”. Give “earliest” and “latest” too, as years or null.")
        raise invalid("date", reason % wording)
    earliest, latest = years or (None, None)
    return {"earliest": earliest, "latest": latest, **given, "text": wording}


def _as_posted(values: dict[str, object]) -> QueryDict:
    posted = QueryDict(mutable=True)
    for name, value in values.items():
        parts = value if isinstance(value, list) else [value]
        posted.setlist(name, ["" if part is None or part is False else str(part) for part in parts])
    return posted


def _set_other_fields(item: Item, fields: dict[str, list[str]]) -> None:
    known = {name_key(name): name for name in ExtraField.objects.values_list("name", flat=True)}
    for typed, values in fields.items():
        name = known.setdefault(name_key(typed), " ".join(typed.split()))
        item.extra = {**item.extra, name: [value.strip() for value in values if value.strip()]}
        if item.extra[name]:
            ExtraField.objects.get_or_create(name=name)
