"""Words creators, subjects and categories so that an import finds the same ones again."""

from functools import lru_cache

from django.db.models import Count

from gallery.catalogue.creators import sort_name
from gallery.catalogue.notation import ROOT, STEP, Credit, joined, spelt_out
from gallery.ingest.vocabulary import read_credit
from gallery.models import Category, Creator, Subject, SubjectLabel, Term
from gallery.text import name_key
from gallery.trees import tree_of

REMEMBERED = 20_000


class Wording:
    """Remembers its answers, so use one for a single export."""

    def __init__(self) -> None:
        self._namesakes = _shared_keys(Creator)
        tops = Subject.objects.filter(parent=None)
        self._mistakable = {
            *_shared_keys(Subject),
            *tops.filter(key__in=SubjectLabel.objects.values("key")).values_list("key", flat=True),
            *tops.exclude(shipped_as="").values_list("key", flat=True),
        }
        self.creator = lru_cache(REMEMBERED)(self._creator)
        self.subject = lru_cache(REMEMBERED)(self._subject)
        self.category = lru_cache(REMEMBERED)(self._category)

    def _creator(self, name: str, details: str, role: str, filed_under: str) -> str:
        """As catalogues write it, "Hals (1582–1666; copy after)", unless that would be read otherwise."""
        credit = Credit(name, details, role, "" if filed_under == sort_name(name) else filed_under)
        remarks = "; ".join(filter(None, (details, role)))
        usual = f"{name} ({remarks})" if remarks else name
        is_clear = read_credit(usual) == credit and name_key(name) not in self._namesakes
        return usual if is_clear else spelt_out(credit)

    def _subject(self, subject_id: int) -> str:
        names = [node.name for node in tree_of(Subject).lineage(subject_id)]
        return (ROOT if names and name_key(names[0]) in self._mistakable else "") + joined(names, STEP)

    def _category(self, category_id: int | None) -> str:
        return joined((node.name for node in tree_of(Category).lineage(category_id)), STEP)


def _shared_keys(kind: type[Term]) -> set[str]:
    counts = kind._default_manager.values("key").annotate(bearers=Count("pk"))
    return set(counts.filter(bearers__gt=1).values_list("key", flat=True))
