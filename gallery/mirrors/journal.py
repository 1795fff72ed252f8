"""Tells what has changed since a given moment, from a table such as `Change`."""

import secrets
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet

from gallery.models import Change

# How far back from the last change the witnesses lie: all of the nearest, and then ever fewer.
STEPS_BACK = sorted({4**power - 1 + step for power in range(12) for step in range(12)})


class Witness(NamedTuple):
    change: int
    key: int
    stamp: int


Mark = list[Witness]
"""A moment in one database's history: some of the changes that led to it, the last first."""


@dataclass(frozen=True)
class Journal:
    """Has one row for each key. A change gives that row a higher id, and a new random stamp."""

    model: type[Model]
    key: str

    def begin(self) -> None:
        """Give an empty journal a first change, without which it has no history to mark."""
        if not self.changes.exists():
            self.changes.get_or_create(**{self.key: 0}, defaults={"stamp": secrets.randbits(63)})

    def mark(self) -> Mark:
        last = self.changes.values_list("pk", flat=True).first() or 0
        some = self.changes.filter(pk__in=[last - step for step in STEPS_BACK if step < last])
        return [Witness(*row) for row in some.values_list("pk", self.key, "stamp")]

    def keys_since(self, mark: Mark) -> QuerySet[Any] | None:
        """None if the mark is not in this database's past, as after a restore or a rollback."""
        rows = self.changes.filter(**{f"{self.key}__in": [witness.key for witness in mark]})
        present = {row[1]: Witness(*row) for row in rows.values_list("pk", self.key, "stamp")}
        for witness in mark:
            now = present.get(witness.key)
            if now == witness:
                return self.changes.filter(pk__gt=witness.change).order_by().values_list(self.key, flat=True)
            if now is None or now.change <= mark[0].change:
                break
        return None

    @property
    def changes(self) -> QuerySet[Any]:
        return self.model._default_manager.order_by("-pk")


CHANGES = Journal(Change, "item_id")
