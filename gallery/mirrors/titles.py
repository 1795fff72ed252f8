"""The order of the titles, held without the titles."""

from typing import Any

import numpy as np
from django.db.models import OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Left
from numpy.typing import NDArray

from gallery.mirrors.mirror import Mirror
from gallery.mirrors.tables import Columns, Entries
from gallery.models import Item


class TitleMirror(Mirror):
    """Its rows are from A to Z. The database says which item a changed one now follows."""

    def _read(self, keys: QuerySet[Any] | None, entries: Entries) -> Columns:
        items = self.query() if keys is None else self.query().filter(pk__in=keys)
        rows = items.values_list("pk", Value(0) if keys is None else _previous(), Left("filing_title", 1))
        records = self._records(rows, entries)
        return {name: records[name].copy() for name in self.columns}

    def _positions(self, kept_keys: NDArray[Any], fresh: Columns) -> NDArray[np.intp]:
        after = np.zeros(max(kept_keys.max(initial=0), fresh["previous"].max(initial=0)) + 1, np.intp)
        after[kept_keys] = np.arange(1, len(kept_keys) + 1)
        # One that follows another changed item goes where that one goes.
        return np.maximum.accumulate(after[fresh["previous"]])


def _previous() -> Coalesce:
    backwards, title = Item.objects.order_by("-filing_title", "-pk").values("pk"), OuterRef("filing_title")
    namesake = backwards.filter(filing_title=title, pk__lt=OuterRef("pk"))
    return Coalesce(Subquery(namesake[:1]), Subquery(backwards.filter(filing_title__lt=title)[:1]), 0)


TITLES = TitleMirror(
    "titles",
    {"pk": np.int32, "previous": np.int32, "entry": np.int32},
    lambda: Item.objects.order_by("filing_title", "pk"),
)
"""Each entry is a title's first character."""
