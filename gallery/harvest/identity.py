"""Knows a manifest by its address. Its number may be another institution's too, or that of a whole box."""

from dataclasses import replace

from django.utils.translation import gettext as _

from gallery.catalogue.fields import ORIGIN_FIELD
from gallery.catalogue.records import Record
from gallery.ingest.grouping import RESTRICTED
from gallery.models import Item, Visibility


def identified(records: list[Record]) -> list[Record]:
    """Each with its key. A catalogue or an export may have given its item another since."""
    harvested = Item.objects.filter(extra__has_key=ORIGIN_FIELD).exclude(import_key="").order_by("-pk")
    keys = {_key_of(extra): key for key, extra in harvested.values_list("import_key", "extra").iterator()}
    local = Item.objects.filter(visibility__in=RESTRICTED, import_key__startswith="id:")
    restricted = set(local.values_list("import_key", flat=True))
    known = []
    for record in records:
        key = _key_of(record.extra)
        if key not in keys and Item.key_for(record.identifier) in restricted:
            record.values["visibility"] = Visibility.PRIVATE.value
            record.problems.append(_("It is private, because a restricted record here has the same number."))
        known.append(replace(record, key=keys.get(key, key)))
    return known


def _key_of(extra: dict[str, list[str]]) -> str:
    """The last address is the one that was fetched. Any other is only what the manifest claims."""
    address = "".join(extra[ORIGIN_FIELD][-1:])
    return "iiif:" + address.removeprefix("https://").removeprefix("http://")
