"""Writes an import's values into an item, leaving alone what a curator has edited."""

from collections.abc import Mapping
from datetime import date
from pathlib import PurePosixPath

from gallery.catalogue.dates import read_date
from gallery.history import Value, snapshot
from gallery.ingest.report import Report
from gallery.ingest.sources import is_archive
from gallery.ingest.vocabulary import STEP, Vocabulary
from gallery.models import Attribution, Item, Picture, Tagging, Visibility

# Fields that only make sense together: an edit to one keeps the others too.
TOGETHER = ({"date_text", "earliest", "latest"}, {"visibility", "embargo_until"})
LISTS = ("creators", "subjects")


def changed_values(item: Item, given: Mapping[str, Value], report: Report) -> dict[str, Value]:
    """The values that differ from the last import's, less those that meet a curator's edit."""
    edited = _edited(item)
    changed = {name: value for name, value in given.items() if item.imported.get(name, ...) != value}
    if item.visibility == Visibility.PUBLIC and changed.get("visibility") not in (None, Visibility.PUBLIC):
        # Whatever a curator did before, a new restriction is followed.
        edited -= {"visibility", "embargo_until"}
    if disputed := edited & given.keys():
        current = snapshot(item)
        for name in sorted(disputed & set(item.edited_fields)):
            if given[name] != current[name]:
                label = Item._meta.get_field(name).verbose_name  # type: ignore[union-attr]
                kept, offered = _shown(current[name]), _shown(given[name])
                about = item.identifier or str(item)
                report.conflict(about, f"kept the curator's {label}, {kept}; the import has {offered}")
    return {name: value for name, value in changed.items() if name not in edited}


def values_from_file(item: Item, picture: Picture, given: Mapping[str, Value]) -> dict[str, Value]:
    """What the file's metadata and its folder offer for the fields that would otherwise be empty."""
    embedded: dict[str, list[str]] = picture.original.embedded
    folders = [name[:-4] if is_archive(name) else name for name in PurePosixPath(picture.path).parts[:-1]]
    offered: dict[str, Value] = {"category": STEP.join(folders)} if folders else {}
    for name, texts in embedded.items():
        offered["date_text" if name == "date" else name] = texts if name in LISTS else "; ".join(texts)

    def is_empty(name: str) -> bool:
        if name in given:
            return not given[name]
        return not (getattr(item, name).exists() if name in LISTS else getattr(item, name))

    edited = _edited(item)
    values = {name: value for name, value in offered.items() if name not in edited and is_empty(name)}
    if "date_text" in values and is_empty("earliest") and (years := read_date(str(values["date_text"]))):
        values |= {"earliest": years.earliest, "latest": years.latest}
    return values


def write_values(item: Item, values: Mapping[str, Value], vocabulary: Vocabulary, *, is_new: bool) -> None:
    """The item must have been saved before, and is to be saved after."""
    for name, value in values.items():
        match name, value:
            case "creators", list(names):
                if not is_new:
                    item.attributions.all().delete()
                Attribution.objects.bulk_create(_attributions(item, names, vocabulary))
            case "subjects", list(names):
                if not is_new:
                    item.taggings.all().delete()
                subjects = dict.fromkeys(map(vocabulary.subject, names))
                Tagging.objects.bulk_create(Tagging(item=item, subject_id=pk) for pk in subjects)
            case "category", str(path):
                item.category_id = vocabulary.category(path)
            case "embargo_until", str(day):
                item.embargo_until = date.fromisoformat(day) if day else None
            case "extra", dict(columns):
                item.extra = {column: cells for column, cells in (item.extra | columns).items() if cells}
                for column in item.extra:
                    vocabulary.extra_field(column)
            case _:
                setattr(item, name, value)


def _attributions(item: Item, names: list[str], vocabulary: Vocabulary) -> list[Attribution]:
    """One for each creator, with all the roles in which the record names them."""
    roles: dict[int, list[str]] = {}
    for creator_id, role in dict.fromkeys(map(vocabulary.creator, names)):
        roles.setdefault(creator_id, []).append(role)
    return [Attribution(item=item, creator_id=pk, role="; ".join(filter(None, roles[pk]))) for pk in roles]


def _edited(item: Item) -> set[str]:
    edited = set(item.edited_fields)
    return edited.union(*(group for group in TOGETHER if group & edited))


def _shown(value: Value) -> str:
    text = "; ".join(value) if isinstance(value, list | dict) else str(value or "")
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"
