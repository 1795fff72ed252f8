"""The search box above the list of items."""

from django.db.models import Func, Q, QuerySet, TextField
from django.utils.text import smart_split, unescape_string_literal

from gallery.models import Attribution, Creator, Item, Picture, Subject, Tagging
from gallery.text import fold

MOST_NAMED = 20_000
TEXT_FIELDS = (
    *("identifier", "title", "description", "date_text", "object_type", "medium", "place", "credit_line"),
    *("rights", "notice"),
)


def holding(items: QuerySet[Item], typed: str) -> QuerySet[Item]:
    """Those that hold every word or quoted phrase. Each record is folded once, and each name once."""
    # Concat would nest deeper than SQLite can parse.
    record = Func(
        *TEXT_FIELDS, template="%(expressions)s", arg_joiner=" || ' ' || ", output_field=TextField()
    )
    found = items.alias(record=record)
    for word in map(_unquoted, smart_split(fold(typed))):
        creators = Creator.objects.filter(name__folded__contains=word)
        subjects = Subject.objects.filter(name__folded__contains=word)
        found = found.filter(
            Q(pk__in=Attribution.objects.filter(creator__in=creators).values("item"))
            | Q(pk__in=Tagging.objects.filter(subject__in=subjects).values("item"))
            | Q(record__folded__contains=word)
            | Q(extra__folded__contains=word)
            | Q(pk__in=Picture.objects.filter(path__folded__contains=word).values("item"))
        )
    # The admin counts and then lists. For a rare word, each would read every record.
    few = list(found.values_list("pk", flat=True)[:MOST_NAMED]) if typed else None
    return found if few is None or len(few) == MOST_NAMED else items.filter(pk__in=few)


def _unquoted(word: str) -> str:
    return unescape_string_literal(word) if len(word) > 1 and word[0] == word[-1] in "'\"" else word
