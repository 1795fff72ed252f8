"""Writes an import's values into an item, leaving alone what a curator has edited."""

from collections.abc import Mapping
from datetime import date

from django.utils.translation import gettext as _

from gallery.catalogue.dates import read_date
from gallery.history import Value
from gallery.ingest.report import Report
from gallery.ingest.sources import is_archive
from gallery.ingest.vocabulary import STEP, Vocabulary
from gallery.models import Attribution, FormerAddress, Item, Original, Tagging, Visibility
from gallery.models.terms import TreeTerm

# Fields that only make sense together: an edit to one keeps the others too.
TOGETHER = ({"date_text", "earliest", "latest"}, {"visibility", "embargo_until"})
LISTS = ("creators", "subjects")


def says_nothing_new(item: Item, given: Mapping[str, Value]) -> bool:
    """Whether these are the last import's values, and no curator has edited one since."""
    return given.items() <= item.imported.items() and _edited(item).isdisjoint(given)


def changed_values(
    item: Item,
    given: Mapping[str, Value],
    last: Mapping[str, Value],
    current: Mapping[str, Value],
    report: Report,
) -> dict[str, Value]:
    """The values that differ from the last import's, less those that meet a curator's edit."""
    edited = _edited(item)
    changed = {name: value for name, value in given.items() if last.get(name, ...) != value}
    if item.visibility == Visibility.PUBLIC and changed.get("visibility") not in (None, Visibility.PUBLIC):
        # Whatever a curator did before, a new restriction is followed.
        edited -= {"visibility", "embargo_until"}
    for name in sorted(edited & given.keys() & set(item.edited_fields)):
        if given[name] != current[name]:
            label = Item._meta.get_field(name).verbose_name  # type: ignore[union-attr]
            kept, offered = _shown(current[name]), _shown(given[name])
            about = item.identifier or str(item)
            report.conflict(
                about,
                _("kept the curator's {label}, {kept}; the import has {offered}").format(
                    label=label, kept=kept, offered=offered
                ),
            )
    return {name: value for name, value in changed.items() if name not in edited}


def values_from_file(
    item: Item, path: str, original: Original, given: Mapping[str, Value]
) -> dict[str, Value]:
    """What the file's metadata and its folder offer for the fields that would otherwise be empty."""
    offered: dict[str, Value] = {"category": category} if (category := _category_of(path)) else {}
    for name, texts in original.embedded.items():
        offered["date_text" if name == "date" else name] = texts if name in LISTS else "; ".join(texts)

    def is_empty(name: str) -> bool:
        if name in given:
            return not given[name]
        return not (item.pk and getattr(item, name).exists() if name in LISTS else getattr(item, name))

    edited = _edited(item)
    values = {name: value for name, value in offered.items() if name not in edited and is_empty(name)}
    if "date_text" in values and is_empty("earliest") and (years := read_date(str(values["date_text"]))):
        values |= {"earliest": years.earliest, "latest": years.latest}
    return values


def leave_folder(item: Item, former_path: str) -> None:
    """Clear a category that came from the file's former folder, so that the new one can fill it."""
    is_chosen = "category" in item.edited_fields or item.imported.get("category")
    if item.category and not is_chosen and item.category.path == _category_of(former_path):
        item.category = None


def forward_category(former: TreeTerm | None, present: TreeTerm | None) -> None:
    """A renamed folder leaves its categories empty. Their addresses then lead to where the items went."""
    while former and present and former != present:
        FormerAddress.leave("category", former.slug, present.slug)
        former, present = former.parent, present.parent


def set_fields(item: Item, values: Mapping[str, Value], vocabulary: Vocabulary) -> None:
    """All but the lists, which need a saved item."""
    for name, value in values.items():
        match name, value:
            case "category", str(path):
                item.category_id = vocabulary.category(path)
            case "embargo_until", str(day):
                item.embargo_until = date.fromisoformat(day) if day else None
            case "extra", dict(columns):
                item.extra = {column: cells for column, cells in (item.extra | columns).items() if cells}
                for column in item.extra:
                    vocabulary.extra_field(column)
            case _ if name not in LISTS:
                setattr(item, name, value)


def write_lists(item: Item, values: Mapping[str, Value], vocabulary: Vocabulary, *, is_new: bool) -> None:
    if isinstance(names := values.get("creators"), list):
        if not is_new:
            item.attributions.all().delete()
        Attribution.objects.bulk_create(_attributions(item, names, vocabulary))
    if isinstance(names := values.get("subjects"), list):
        if not is_new:
            item.taggings.all().delete()
        subjects = dict.fromkeys(map(vocabulary.subject, names))
        Tagging.objects.bulk_create(Tagging(item=item, subject_id=pk) for pk in subjects)


def _category_of(path: str) -> str:
    return STEP.join(name[:-4] if is_archive(name) else name for name in path.split("/")[:-1])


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
