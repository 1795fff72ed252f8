"""What an import did, or would do."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from gallery.history import Changes
from gallery.models import Item, Remark

LISTED_CHANGES = 500


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


@dataclass(frozen=True)
class ItemChange:
    outcome: Outcome
    name: str
    changes: Changes


@dataclass
class Report:
    counts: Counter[Outcome] = field(default_factory=Counter)
    remarks: list[Remark] = field(default_factory=list)
    first_changes: list[ItemChange] = field(default_factory=list)
    last_item: Item | None = None
    has_oversized: bool = False
    """Whether a picture was skipped for having too many pixels."""

    @property
    def skipped(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.kind == Remark.Kind.SKIPPED]

    def count(self, outcome: Outcome, item: Item, changes: Changes) -> None:
        self.counts[outcome] += 1
        self.last_item = item
        if outcome is not Outcome.UNCHANGED and len(self.first_changes) < LISTED_CHANGES:
            self.first_changes.append(ItemChange(outcome, item.identifier or str(item), changes))

    def skip(self, about: str, reason: str) -> None:
        self.remarks.append(Remark(kind=Remark.Kind.SKIPPED, about=about, message=reason))

    def conflict(self, about: str, message: str) -> None:
        self.remarks.append(Remark(kind=Remark.Kind.CONFLICT, about=about, message=message))

    def note(self, about: str, message: str) -> None:
        self.remarks.append(Remark(kind=Remark.Kind.NOTE, about=about, message=message))

    def summary(self) -> str:
        counts = [f"{self.counts[outcome]:,} {outcome}" for outcome in Outcome]
        return ", ".join([*counts, f"{len(self.skipped):,} skipped"])
