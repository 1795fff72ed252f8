"""A curator's verdicts on suggestions. Each function returns how many things it changed."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from gallery import history
from gallery.models import Subject, Suggestion, Tagging, Verdict


@transaction.atomic
def accept(suggestions: QuerySet[Suggestion], user: User) -> int:
    """The subject joins the record, as the curator's own edit."""
    chosen = list(suggestions.exclude(verdict=Verdict.ACCEPTED).select_related("item"))
    for suggestion in chosen:
        with history.editing(suggestion.item, user):
            Tagging.objects.get_or_create(item=suggestion.item, subject_id=suggestion.subject_id)
        suggestion.verdict = Verdict.ACCEPTED
        suggestion.save(update_fields=["verdict"])
    return len(chosen)


def reject(suggestions: QuerySet[Suggestion]) -> int:
    """One that was accepted is part of the record, and is removed there."""
    return suggestions.filter(verdict=Verdict.OPEN).update(verdict=Verdict.REJECTED)


def block(suggestions: QuerySet[Suggestion]) -> int:
    return Subject.objects.filter(pk__in=suggestions.values("subject")).update(is_blocked=True)
