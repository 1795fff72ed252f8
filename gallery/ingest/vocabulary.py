"""Finds or makes the creators, subjects and categories that records name."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from django.db import transaction

from gallery.catalogue import notation
from gallery.catalogue.creators import sort_name, split_creator
from gallery.catalogue.notation import Credit
from gallery.catalogue.skos import Concept
from gallery.models import Category, Creator, ExtraField, FormerAddress, Subject, SubjectLabel
from gallery.text import name_key

STEP = " > "


class Vocabulary:
    """Remembers its answers, so use one within a single transaction."""

    def __init__(self) -> None:
        self.creator = cache(_creator_and_role)
        self.subject = cache(_subject)
        self.category = cache(_category)
        self.extra_field = cache(_extra_field)


def read_credit(text: str) -> Credit:
    """Remarks with years describe the person. Others, such as "copy after", may hold for one work alone."""
    name, remarks = split_creator(text)
    details = "; ".join(remark for remark in remarks.split("; ") if _digits(remark))
    role = "; ".join(remark for remark in remarks.split("; ") if not _digits(remark))
    return Credit(name, details, role)


def _creator_and_role(text: str) -> tuple[int, str]:
    if (credit := notation.read_spelt_out(text)) is None:
        credit = read_credit(text)
        return _creator(credit.name, credit.details), credit.role
    name, details, role, filed_under = credit
    found = Creator.objects.filter(name=name, details=details).order_by("pk").first()
    found = found or Creator.objects.create(
        name=name, details=details, sort_name=filed_under or sort_name(name)
    )
    return found.pk, role


def _creator(name: str, details: str) -> int:
    """Namesakes whose details give different years are different people."""
    years = _digits(details)[:4]
    for creator in Creator.objects.filter(key=name_key(name)).order_by("pk"):
        if not years or _digits(creator.details)[:4] in ("", years):
            return creator.pk
    return Creator.objects.create(name=name, details=details, sort_name=sort_name(name)).pk


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _subject(path: str) -> int:
    """The first step may lie anywhere in the hierarchy, under its name or a synonym."""
    first, *rest = _steps(path) or [path]
    if path.startswith(notation.ROOT):
        return _descend(Subject, _child(Subject, None, first), rest)
    key = name_key(first)
    subjects = Subject.objects.filter(shipped_as="").order_by("pk").values_list("pk", flat=True)
    found = subjects.filter(key=key).first() or subjects.filter(labels__key=key).first()
    return _descend(Subject, found or Subject.objects.create(name=first).pk, rest)


def _category(path: str) -> int | None:
    if not (steps := _steps(path)):
        return None
    return _descend(Category, _child(Category, None, steps[0]), steps[1:])


def _extra_field(name: str) -> None:
    ExtraField.objects.get_or_create(name=name)


def _steps(path: str) -> list[str]:
    return notation.parted(path, notation.STEP)


def _descend(kind: type[Category] | type[Subject], term_id: int, steps: list[str]) -> int:
    for name in steps:
        term_id = _child(kind, term_id, name)
    return term_id


def _child(kind: type[Category] | type[Subject], parent_id: int | None, name: str) -> int:
    found = kind.objects.filter(parent=parent_id, key=name_key(name)).first()
    return (found or kind.objects.create(parent_id=parent_id, name=name)).pk


@transaction.atomic
def load_concepts(concepts: Iterable[Concept]) -> int:
    """Add or update a vocabulary's concepts, parents first, and return how many were new.

    A subject that catalogues have used already, under any of a concept's labels, becomes that concept.
    """
    ids: dict[str | None, int | None] = {}
    by_uri = {subject.uri: subject for subject in Subject.objects.exclude(uri="")}
    unplaced: dict[str, list[Subject]] = defaultdict(list)
    for subject in Subject.objects.filter(uri="", parent=None).order_by("pk"):
        unplaced[subject.key].append(subject)
    added = 0
    for concept in concepts:
        names = [concept.name, *(text for text, _, _ in concept.labels)]
        namesakes = [subject for name in names for subject in unplaced.pop(name_key(name), [])]
        subject = by_uri.get(concept.uri) or (namesakes.pop(0) if namesakes else Subject())
        added += subject.pk is None
        given = concept.uri, concept.name, ids.get(concept.parent)
        # Saving a subject has every item under it indexed again.
        if given != (subject.uri, subject.name, subject.parent_id):
            subject.uri, subject.name, subject.parent_id = given
            subject.save()
        ids[concept.uri] = subject.pk
        for synonym in namesakes:
            _merge(synonym, into=subject)
        known = set(subject.labels.values_list("text", "language"))
        for text, language in dict.fromkeys((text, language) for text, language, _ in concept.labels):
            if text != subject.name and (text, language) not in known:
                SubjectLabel.objects.create(subject=subject, text=text, language=language)
    return added


def _merge(synonym: Subject, into: Subject) -> None:
    synonym.tagging_set.exclude(item__subjects=into).update(subject=into)
    synonym.children.update(parent=into)
    synonym.labels.update(subject=into)
    if synonym.is_blocked:
        Subject.objects.filter(pk=into.pk).update(is_blocked=True)
    FormerAddress.leave("subject", synonym.slug, into.slug)
    synonym.delete()
