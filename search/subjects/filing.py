"""Built-in subjects enter the collection's hierarchy when they are needed, and leave when they are not."""

from django.db import transaction

from gallery.models import FormerAddress, Subject, Suggestion, Verdict
from gallery.text import name_key
from gallery.trees import tree_of


def file_subject(path: tuple[str, ...]) -> int:
    """The id of the subject at the end of the path. One of the same name serves, wherever it is filed."""
    name, subjects = path[-1], Subject.objects.order_by("pk")
    found = (
        subjects.filter(shipped_as=name).first()
        or subjects.filter(key=name_key(name)).first()
        or subjects.filter(labels__key=name_key(name)).first()
        or Subject.objects.create(
            name=name, shipped_as=name, parent_id=file_subject(path[:-1]) if path[:-1] else None
        )
    )
    return found.pk


def tidy_subjects() -> None:
    """Let built-in subjects give way to namesakes that have come since, and remove those that are idle."""
    shipped, own = Subject.objects.exclude(shipped_as=""), Subject.objects.filter(shipped_as="")
    untouched = shipped.filter(tagging=None, patterns=None, labels=None, cover=None, description="", uri="")
    for subject in untouched.filter(key__in=own.values("key")):
        namesake = own.filter(key=subject.key).earliest("pk")
        if subject.pk not in {above.id for above in tree_of(Subject).lineage(namesake.pk)}:
            _merge(subject, into=namesake)
    idle = untouched.filter(suggestions=None, children=None, is_blocked=False)
    while idle.exists():
        with transaction.atomic():
            idle.all().delete()


@transaction.atomic
def _merge(subject: Subject, into: Subject) -> None:
    judged = subject.suggestions.exclude(verdict=Verdict.OPEN)
    Suggestion.objects.open().filter(subject=into, item__in=judged.values("item")).delete()
    Suggestion.objects.filter(subject=subject).exclude(item__suggestions__subject=into).update(subject=into)
    subject.children.update(parent=into)
    if subject.is_blocked:
        Subject.objects.filter(pk=into.pk).update(is_blocked=True)
    FormerAddress.leave("subject", subject.slug, into.slug)
    subject.delete()
