"""Turns an area of the map into a filter, however many works it holds."""

import numpy as np
from django.http import QueryDict

from gallery.collection import Collection, Selection
from search.explore.arrangements import Area
from search.explore.exhibits import exhibit_of
from search.query import Query


def within(text: str, collection: Collection) -> Selection:
    """The works of each square whose middle lies in the area. Raises Refusal."""
    from skimage.measure import points_in_poly

    area = Area.read(text)
    query = Query.from_parameters(QueryDict(area.search))
    field = exhibit_of(collection, area.arrangement, query, gathered=True).field
    middles, corners = (field.cells >> area.level) + 0.5, np.array(area.corners)
    near = np.flatnonzero(((middles >= corners.min(axis=0)) & (middles <= corners.max(axis=0))).all(axis=1))
    selection = np.zeros(len(collection), bool)
    selection[field.places[near[points_in_poly(middles[near], corners)]]] = True
    return selection
