"""Joins the rows that describe one item: those with the same identifier, and a record's pages or sides."""

from dataclasses import replace

from django.utils.translation import gettext as _

from gallery.catalogue.records import Record
from gallery.ingest.report import Report
from gallery.text import name_key

RESTRICTED = ("embargoed", "private")
DATE_FIELDS = ("date_text", "earliest", "latest")
ACCESS_FIELDS = ("visibility", "embargo_until")


def join_rows(rows: list[Record], report: Report) -> list[Record]:
    """One record for each item, in the catalogue's order. No value is dropped."""
    records: dict[str | int, Record] = {}
    for row in rows:
        key = row.key or name_key(row.identifier) or row.line
        if first := records.get(key):
            if len({first.values.get("title"), row.values.get("title")} - {"", None}) > 1:
                message = _("lines {line} and {other} have this identifier, so they are one item").format(
                    line=first.line, other=row.line
                )
                report.note(
                    row.identifier,
                    _("{message}; the second title is kept under “Other fields”").format(message=message),
                )
            row = _joined(first, row)
        records[key] = row

    joined_to: dict[str | int, str | int] = {}
    for key in list(records):
        part, parent = records[key], name_key(records[key].parent)
        whole: str | int = parent
        while whole in joined_to:
            whole = joined_to[whole]
        # A page that is more restricted than the rest stays an item of its own.
        if whole in records and whole != key and _restriction(part) <= _restriction(records[whole]):
            files = part.files or ((part.identifier,) if part.identifier else ())
            records[whole] = _joined(records[whole], replace(records.pop(key), files=files))
            joined_to[key] = whole
    return list(records.values())


def _restriction(record: Record) -> tuple[int, str]:
    visibility = str(record.values.get("visibility"))
    rank = RESTRICTED.index(visibility) + 1 if visibility in RESTRICTED else 0
    return rank, str(record.values.get("embargo_until") or "")


def _joined(first: Record, other: Record) -> Record:
    values = dict(first.values)
    extra = {
        name: list(dict.fromkeys(first.extra.get(name, []) + other.extra.get(name, [])))
        for name in first.extra | other.extra
    }
    for name, value in other.values.items():
        kept = values.get(name)
        if name in ACCESS_FIELDS:
            values[name] = value if _restriction(other) > _restriction(first) else kept or value
        elif (
            name in DATE_FIELDS and not first.values.get("date_text") and first.values.get("earliest") is None
        ):
            values[name] = value
        elif isinstance(kept, list) and isinstance(value, list):
            values[name] = list(dict.fromkeys(kept + value))
        elif isinstance(value, str) and value and value != kept:
            if kept:
                extra.setdefault(f"Further {name.removesuffix('_text').replace('_', ' ')}", []).append(value)
            else:
                values[name] = value
    files = tuple(dict.fromkeys(first.files + other.files))
    return replace(first, files=files, values=values, extra=extra, problems=first.problems + other.problems)
