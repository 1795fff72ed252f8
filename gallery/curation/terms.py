"""The admin of categories, subjects, creators and other fields."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.db import models, transaction
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from gallery import history
from gallery.audience import Audience
from gallery.curation.columns import count_of, link_to_items
from gallery.curation.lists import ListAdmin
from gallery.curation.pages import curator
from gallery.curation.widgets import growing_text
from gallery.models import Category, Creator, ExtraField, Item, Subject, SubjectLabel, Term

T = TypeVar("T", bound=Term)


class TermAdmin(ListAdmin[T]):
    relation: str
    """The field by which items point to this kind of term."""
    ordering = ["key"]
    search_fields = ["name"]
    formfield_overrides = {models.TextField: {"widget": growing_text()}}
    delete_confirmation_template = delete_selected_confirmation_template = "admin/curation/delete_terms.html"

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        items = Item.objects.visible_to(Audience.CURATOR)
        terms = super().get_queryset(request)
        return terms.annotate(item_count=count_of(items, self.relation))

    @admin.display(description=_("items"), ordering="item_count")
    def used_by(self, term: Any) -> str:
        return link_to_items(term.item_count, f"{self.relation}__id__exact", term.pk)

    def view_on_site(self, term: T) -> str:
        return term.get_absolute_url()

    def get_deleted_objects(self, objs: Iterable[Any], request: HttpRequest) -> Any:
        """A sentence for each term, where Django would list every use of it."""
        terms = list(objs)
        *_listing, lacking, protected = super().get_deleted_objects(terms, request)
        return [_loss_of(term, term.item_count) for term in terms], {}, lacking, protected

    @transaction.atomic
    def delete_model(self, request: HttpRequest, obj: T) -> None:
        """Losing a term is an edit of each item that had it."""
        before = {item: history.snapshot(item) for item in Item.objects.filter(**{self.relation: obj})}
        obj.delete()
        for item, record in before.items():
            item.refresh_from_db()
            history.record_edit(item, record, curator(request))

    def delete_queryset(self, request: HttpRequest, queryset: models.QuerySet[T]) -> None:
        for term in queryset:
            self.delete_model(request, term)


def _loss_of(term: Term, items: int) -> str:
    message = ngettext(
        "“%(term)s” will be taken off %(number)s item.",
        "“%(term)s” will be taken off %(number)s items.",
        items,
    )
    return message % {"term": term, "number": f"{items:,}"}


class CreatorAdmin(TermAdmin[Creator]):
    relation = "creators"
    list_display = ["name", "details", "sort_name", "used_by"]
    search_fields = ["name", "details"]
    autocomplete_fields = ["cover"]


class CategoryAdmin(TermAdmin[Category]):
    relation = "category"
    list_display = ["name", "parent", "used_by"]
    list_select_related = ["parent"]
    autocomplete_fields = ["parent", "cover"]


class SynonymInline(admin.StackedInline[SubjectLabel, Subject]):
    model = SubjectLabel
    fields = [("text", "language")]
    extra = 1
    verbose_name = _("name")
    verbose_name_plural = _("Synonyms and translations")


class SubjectAdmin(TermAdmin[Subject]):
    relation = "subjects"
    list_display = ["name", "parent", "synonyms", "used_by"]
    list_select_related = ["parent"]
    search_fields = ["name", "labels__text"]
    autocomplete_fields = ["parent", "cover"]
    inlines = [SynonymInline]

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Subject]:
        return super().get_queryset(request).prefetch_related("labels")

    @admin.display(description=_("other names"))
    def synonyms(self, subject: Subject) -> str:
        return "; ".join(label.text for label in subject.labels.all())


class ExtraFieldAdmin(ListAdmin[ExtraField]):
    list_display = ["name", "published"]
    list_filter = ["published"]
    search_fields = ["name"]
    ordering = ["name"]
    fields = ["name", "published"]
    readonly_fields = ["name"]
    actions = ["show", "hide"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: ExtraField | None = None) -> bool:
        return False

    @admin.action(description=_("Show to visitors"), permissions=["change"])
    def show(self, request: HttpRequest, columns: models.QuerySet[ExtraField]) -> None:
        columns.update(published=True)
        messages.success(request, gettext("Visitors now see these fields on public items."))

    @admin.action(description=_("Keep for staff only"), permissions=["change"])
    def hide(self, request: HttpRequest, columns: models.QuerySet[ExtraField]) -> None:
        columns.update(published=False)
        messages.success(request, gettext("Only curators now see these fields."))
