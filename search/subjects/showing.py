"""What pages and the API say about suggestions."""

from collections.abc import Sequence

from gallery.audience import Audience
from gallery.changes import until_changed
from gallery.collection import Collection, Selection
from gallery.facets import Facet, facet_of, subject_facet
from gallery.models import Item, Suggestion


def suggestions_for(item: Item, audience: Audience) -> list[Suggestion]:
    shown = Suggestion.objects.shown_to(audience).filter(item=item)
    return list(shown.select_related("subject").order_by("-confidence"))


@until_changed()
def with_suggestions(collection: Collection) -> Selection:
    return collection.select(Suggestion.objects.shown_to(collection.audience).values_list("item", flat=True))


def filed_by_machine(collection: Collection, subject_ids: Sequence[int]) -> Selection:
    """The items that are under one of the subjects only because the machine says so."""
    if not with_suggestions(collection).any():
        return with_suggestions(collection)
    return _under(facet_of(collection, "subject"), subject_ids) & ~_under(_own_facet(collection), subject_ids)


@until_changed()
def _own_facet(collection: Collection) -> Facet:
    return subject_facet(collection, ())


def _under(facet: Facet, subject_ids: Sequence[int]) -> Selection:
    return facet.having([facet.code_of_term[pk] for pk in subject_ids if pk in facet.code_of_term])
