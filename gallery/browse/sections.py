"""Which ways of browsing lead to anything, so that the navigation offers no empty page."""

import numpy as np

from gallery.changes import until_changed
from gallery.collection import Collection
from gallery.models import Category


@until_changed()
def filled_sections(collection: Collection) -> frozenset[str]:
    """Every page asks, so this builds no facet, and its queries follow an index even if they find nothing."""
    is_filled = {
        "category": collection.items.filter(category__in=Category.objects.all()).exists(),
        "creator": collection.items.filter(attributions__isnull=False).exists(),
        "timeline": np.isfinite(collection.earliest).any(),
    }
    return frozenset(section for section in is_filled if is_filled[section])
