"""Puts the changes that the history records into words."""

from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery.history import Changes, Value
from gallery.models import Item, Visibility

LABELS = {field.name: field.verbose_name for field in Item._meta.fields} | {
    "creators": _("creators"),
    "subjects": _("subjects"),
    "pictures": _("pictures"),
    "binned": _("in the bin"),
    "edited_fields": _("kept from imports"),
}


class Difference(NamedTuple):
    label: str
    before: str
    after: str


def field_names(names: list[str]) -> str:
    return ", ".join(str(LABELS.get(name, name)) for name in names)


def in_words(changes: Changes) -> list[Difference]:
    rows = []
    for name, (before, after) in changes.items():
        if isinstance(before, dict) and isinstance(after, dict):
            columns = [column for column in before | after if before.get(column) != after.get(column)]
            rows += [
                Difference(key, _text("", before.get(key)), _text("", after.get(key))) for key in columns
            ]
        else:
            label = capfirst(str(LABELS.get(name, name)))
            rows.append(Difference(str(label), _text(name, before), _text(name, after)))
    return rows


def _text(name: str, value: Value) -> str:
    match value:
        case bool():
            return gettext("Yes") if value else gettext("No")
        case list():
            return field_names(value) if name == "edited_fields" else "\n".join(value)
        case str() if name == "visibility":
            return str(Visibility(value).label)
        case _:
            return "" if value is None else str(value)
