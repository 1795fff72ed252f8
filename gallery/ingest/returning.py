"""Plans the import of an exported catalogue. A row that meets its own item says only what differs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from gallery.catalogue import exported
from gallery.catalogue.fields import Field
from gallery.catalogue.mapping import Mapping
from gallery.catalogue.notation import VALUE, joined
from gallery.catalogue.records import Record
from gallery.catalogue.tables import Table
from gallery.catalogue.text import one_line
from gallery.export import rows
from gallery.export.terms import Wording
from gallery.ingest import plan
from gallery.ingest.fields import TOGETHER
from gallery.ingest.grouping import ACCESS_FIELDS, RESTRICTED
from gallery.ingest.matching import FileIndex
from gallery.ingest.plan import Work
from gallery.ingest.report import Outcome, Report
from gallery.models import ExtraField, Item
from gallery.models.items import SMALLEST_CAP
from gallery.sequences import batched


def add_other_fields(table: Table, mapping: Mapping) -> None:
    """A field that is new here is published if it was where it came from. Others stay as they are."""
    for name, is_published in exported.other_fields(table.headers, mapping).items():
        ExtraField.objects.get_or_create(name=name, defaults={"published": is_published})


def plan_export(
    table: Table, mapping: Mapping, index: FileIndex, report: Report, has_files: bool
) -> list[Work]:
    """`has_files` tells whether pictures come with the catalogue, which its records must then claim."""
    others = list(exported.other_fields(table.headers, mapping))
    matched, unmatched, item_ids = [], [], {}
    for record, item, current in _with_items(exported.read_exported(table, mapping)):
        _require_usable_cap(record)
        if item is None or current is None:
            unmatched.append(_with_years(record))
            continue
        record = _news(record, current, others, has_identifier=Field.IDENTIFIER in mapping)
        if "identifier" in record.values and (reason := _objection(item, record.identifier)):
            report.conflict(
                item.identifier or str(item), _("it keeps its number, as {reason}").format(reason=reason)
            )
            del record.values["identifier"]
        record = replace(record, identifier=item.identifier)
        keeps_files = Field.FILE not in mapping or (record.files == current.files and not record.pages)
        if has_files and current.values["visibility"] in RESTRICTED:
            # The restriction also holds back any files that come with it and resemble its own.
            record = replace(
                record, values={name: current.values[name] for name in ACCESS_FIELDS} | record.values
            )
        if has_files or not keeps_files:
            unmatched.append(record)
            item_ids[record.address] = item.pk
            continue
        work = Work([], record, f"line:{record.line}", list(item.awaited_files), item.pk)
        for problem in record.problems:
            report.note(work.name, problem)
        if record.values:
            matched.append(work)
        else:
            report.count(Outcome.UNCHANGED, item, {})
    works = plan.plan_records(_kept_apart(unmatched), index, report) if unmatched else []
    for work in works:
        work.item_id = item_ids.get(work.record.address) if work.record else None
    return matched + works


def _with_items(records: list[Record]) -> Iterator[tuple[Record, Item | None, Record | None]]:
    """Each record with its item, if that is here, and the record that an export would give for it now."""
    wording = Wording()
    for some in batched(records, rows.ITEMS_PER_QUERY):
        slugs = [record.address.slug for record in some if record.address]
        items = list(Item.objects.filter(slug__in=slugs).defer("imported"))
        here = {}
        for item, cells in zip(items, rows.cells_of(items, wording), strict=True):
            texts = dict(
                zip(rows.HEADERS, ("" if cell is None else str(cell) for cell in cells), strict=True)
            )
            for name, values in item.extra.items():
                texts[exported.STAFF_ONLY + one_line(name)] = joined(values, VALUE)
            row = ((header, exported.field_of(header), text) for header, text in texts.items())
            current = exported.read_cells(0, row)
            here[current.address] = item, current
        for record in some:
            own_item, own_record = here.get(record.address, (None, None))
            yield record, own_item, own_record


def _require_usable_cap(record: Record) -> None:
    if isinstance(cap := record.values.get("size_cap"), int) and cap < SMALLEST_CAP:
        record.values["size_cap"] = SMALLEST_CAP
        record.problems.append(
            _("A public size cannot be under {least} pixels, so it is set to that.").format(
                least=SMALLEST_CAP
            )
        )


def _kept_apart(records: list[Record]) -> list[Record]:
    """Rows with addresses of their own are different items, even if they bear the same number."""
    uses = Counter(Item.key_for(record.identifier) for record in records if record.address)
    return [
        replace(record, key=f"address:{exported.address_cell(record.address)}")
        if record.address and record.identifier and uses[Item.key_for(record.identifier)] > 1
        else record
        for record in records
    ]


def _with_years(record: Record) -> Record:
    if record.values.keys().isdisjoint(exported.YEARS.values()):
        record.values.update(exported.years_of(record))
    return record


def _news(record: Record, current: Record, others: list[str], *, has_identifier: bool) -> Record:
    news = {name for name, value in record.values.items() if value != current.values[name]}
    together = set().union(*(group for group in TOGETHER if group & news))
    values = {name: value for name, value in record.values.items() if name in news | together}
    if "date_text" in news and news.isdisjoint(exported.YEARS.values()):
        values |= exported.years_of(record)
    if has_identifier and record.identifier != current.identifier:
        values["identifier"] = record.identifier
    extra = {name: record.extra.get(name, []) for name in others}
    if extra := {name: cells for name, cells in extra.items() if cells != current.extra.get(name, [])}:
        values["extra"] = extra
    return replace(record, values=values, pages=() if record.pages == current.pages else record.pages)


def _objection(item: Item, identifier: str) -> str:
    """Why the item should not get this number. Empty if it may."""
    if identifier.isdecimal() and item.identifier.lstrip("0") == identifier:
        return _("a spreadsheet seems to have dropped the zeros before {identifier}").format(
            identifier=identifier
        )
    rival = Item.objects.numbered(identifier).exclude(pk=item.pk).first() if identifier else None
    return _("{identifier} is that of {rival}").format(identifier=identifier, rival=rival) if rival else ""
