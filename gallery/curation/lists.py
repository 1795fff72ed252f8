"""What the admin's lists share: a plain title, and a search that ignores case and accents."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst

from gallery.text import fold

M = TypeVar("M", bound=models.Model)


class ListAdmin(admin.ModelAdmin[M]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [f"{name}__folded" for name in self.search_fields]

    def get_search_results(
        self, request: HttpRequest, queryset: models.QuerySet[M], search_term: str
    ) -> tuple[models.QuerySet[M], bool]:
        return super().get_search_results(request, queryset, fold(search_term))
