"""What pages and the API say about suggestions."""

from collections.abc import Sequence

import numpy as np

from gallery.audience import Audience
from gallery.changes import until_changed
from gallery.collection import Collection, Selection
from gallery.facet_values import TAGGINGS, shown_suggestions, tree_links
from gallery.facets import Facet, facet_of
from gallery.models import Item, Subject, Suggestion


def suggestions_for(item: Item, audience: Audience) -> list[Suggestion]:
    if not item.suggestions.exists():
        return []
    shown = Suggestion.objects.shown_to(audience).filter(item=item)
    return list(shown.select_related("subject").order_by("-confidence"))


@until_changed()
def with_suggestions(collection: Collection) -> Selection:
    tables = shown_suggestions(collection.audience)
    return collection.select(tables[0]["item_id"] if tables else [])


def filed_by_machine(collection: Collection, subject_ids: Sequence[int]) -> Selection:
    """The items that are under one of the subjects only because the machine says so."""
    if not with_suggestions(collection).any():
        return with_suggestions(collection)
    under = _under(facet_of(collection, "subject"), subject_ids) & with_suggestions(collection)
    return under & ~_under(_own_facet(collection), subject_ids)


@until_changed()
def _own_facet(collection: Collection) -> Facet:
    """The items that have suggestions, by their records' own subjects."""
    table = TAGGINGS.current()
    is_wanted = np.append(with_suggestions(collection), False)[collection.places_of(table["item_id"])]
    return Facet(len(collection), tree_links(collection, Subject, table.where(is_wanted)))


def _under(facet: Facet, subject_ids: Sequence[int]) -> Selection:
    return facet.having([facet.code_of_term[pk] for pk in subject_ids if pk in facet.code_of_term])
