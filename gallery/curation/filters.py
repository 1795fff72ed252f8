"""The filters beside the list of items."""

from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from gallery.models import Attribution, Category, Item, Tagging
from gallery.trees import tree_of

GAPS = {
    "no-title": (_("No title"), Q(title="")),
    "no-date": (_("No date"), Q(date_text="", earliest=None, latest=None)),
    "no-creator": (_("No creator"), ~Q(Exists(Attribution.objects.filter(item=OuterRef("pk"))))),
    "no-picture": (_("No picture"), Q(first_picture=None)),
    "no-rights": (_("No rights statement"), Q(rights="")),
    "no-subjects": (_("No subjects"), ~Q(Exists(Tagging.objects.filter(item=OuterRef("pk"))))),
}


class CategoryFilter(admin.SimpleListFilter):
    """Opens the hierarchy one level at a time. A category includes those below it."""

    title = _("category")
    parameter_name = "within"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        tree = tree_of(Category)
        opened = {node.id for node in tree.lineage(self._chosen())}

        def below(parent: int | None, depth: int) -> list[tuple[str, str]]:
            choices = []
            for node in tree.children(parent):
                choices.append((str(node.id), "\N{EM SPACE}" * depth + node.name))
                choices += below(node.id, depth + 1) if node.id in opened else []
            return choices

        return below(None, 0)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Item]) -> QuerySet[Item]:
        if (chosen := self._chosen()) is None:
            return queryset
        tree = tree_of(Category)
        within = [pk for pk in tree.nodes if any(node.id == chosen for node in tree.lineage(pk))]
        return queryset.filter(category__in=within)

    def _chosen(self) -> int | None:
        value = self.value() or ""
        return int(value) if value.isdecimal() else None


class TraitFilter(admin.SimpleListFilter):
    title = _("record")
    parameter_name = "trait"
    TRAITS = {
        **GAPS,
        "no-category": (_("No category"), Q(category=None)),
        "no-years": (_("Date without years"), Q(earliest=None, latest=None) & ~Q(date_text="")),
        "sensitive": (_("Has a sensitivity notice"), ~Q(notice="")),
        "no-statement": (_("No standard rights statement"), Q(rights_label="")),
        "capped": (_("Public size is capped"), Q(size_cap__isnull=False)),
        "downloadable": (_("Original can be downloaded"), Q(downloadable=True)),
        "edited": (_("Edited by a curator"), ~Q(edited_fields=[])),
    }

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(name, str(trait[0])) for name, trait in self.TRAITS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Item]) -> QuerySet[Item]:
        trait = self.TRAITS.get(self.value() or "")
        return queryset.filter(trait[1]) if trait else queryset
