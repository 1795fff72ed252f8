"""Lets pages mark the subjects that the machine has suggested."""

from django import template
from django.http import HttpRequest

from gallery.audience import Audience
from gallery.collection import collection_for
from gallery.facets import facet_of
from gallery.models import Item, Subject, Suggestion
from search.engine import Results
from search.query import Query
from search.subjects.showing import filed_by_machine, suggestions_for, with_suggestions

register = template.Library()


@register.simple_tag
def suggested_subjects(request: HttpRequest, item: Item) -> list[Suggestion]:
    return suggestions_for(item, Audience.of(request))


@register.simple_tag
def suggested_works(request: HttpRequest, subject: Subject | None = None) -> int:
    """How many works only the machine has filed under the subject or, without one, have suggestions."""
    collection = collection_for(Audience.of(request))
    return int(
        (filed_by_machine(collection, [subject.pk]) if subject else with_suggestions(collection)).sum()
    )


@register.simple_tag
def suggested_results(query: Query, results: Results) -> int:
    """How many firm results pass a subject filter only by a suggestion."""
    facet, doubtful = facet_of(results.collection, "subject"), results.firm & False
    for name in query.subject:
        doubtful |= filed_by_machine(results.collection, [facet.values[n].term_id for n in facet.named(name)])
    return int((doubtful & results.firm).sum())
