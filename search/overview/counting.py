"""Counts that stop early, so that a large collection costs no more than a small one."""

from dataclasses import dataclass
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

MOST_COUNTED = 10_000


@dataclass(frozen=True)
class Tally:
    label: StrOrPromise
    count: int
    url: str

    @classmethod
    def of(cls, label: StrOrPromise, rows: QuerySet[Any], url: str) -> "Tally":
        return cls(label, rows.order_by().values("pk")[: MOST_COUNTED + 1].count(), url)

    @property
    def figure(self) -> str:
        return intcomma(min(self.count, MOST_COUNTED)) + ("+" if self.count > MOST_COUNTED else "")
