"""The list of items, and each item's form and history."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery.audience import Audience
from gallery.curation import actions, finding, readable, rights
from gallery.curation.columns import heading, thumbnail, visibility_badge
from gallery.curation.covers import use_as_cover
from gallery.curation.filters import CategoryFilter, TraitFilter
from gallery.curation.item_form import ItemForm
from gallery.curation.lists import ListAdmin
from gallery.curation.pages import admin_page, curator
from gallery.curation.widgets import DayInput, growing_text
from gallery.export import admin as exporting
from gallery.models import Item

REVISIONS_PER_PAGE = 50


class ItemAdmin(ListAdmin[Item]):
    list_display = [thumbnail, heading, "identifier", "made_by", "dated", "category", visibility_badge]
    list_display_links = [heading]
    list_select_related = ["first_picture", "category"]
    list_filter = ["visibility", TraitFilter, CategoryFilter]
    list_per_page = 50
    ordering = ["-pk"]
    show_full_result_count = False
    search_fields = finding.TEXT_FIELDS
    search_help_text = _("Also looks in staff-only fields and file names.")
    actions = [
        *(actions.publish, actions.make_private, actions.embargo, actions.set_category, actions.add_subject),
        *(rights.set_rights, rights.cap_size),
        *(actions.allow_download, actions.forbid_download, actions.release_edits, actions.move_to_bin),
        *(exporting.export_csv, exporting.export_xlsx),
        use_as_cover,
    ]

    form = ItemForm
    autocomplete_fields = ["category"]
    formfield_overrides = {
        models.TextField: {"widget": growing_text()},
        models.DateField: {"widget": DayInput},
    }
    fieldsets = [
        (
            _("Record"),
            {
                "fields": [
                    *("title", "identifier", "creator_list", "date_text", ("earliest", "latest")),
                    *("description", "category", "subject_list", "object_type", "medium", "dimensions"),
                    "place",
                ]
            },
        ),
        (_("Rights"), {"fields": ["statement", "rights", "credit_line", "size_cap", "downloadable"]}),
        (_("Who may see it"), {"fields": ["visibility", "embargo_until", "notice"]}),
    ]

    class Media:
        js = ["admin/js/jquery.init.js", "curation/ordered-terms.js"]

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Item]:
        return (
            Item.objects.visible_to(Audience.CURATOR)
            .order_by("-pk")
            .prefetch_related("attributions__creator")
        )

    def get_urls(self) -> list[URLPattern]:
        export = self.admin_site.admin_view(exporting.export_all)
        exports = [
            path(f"export.{kind}", export, {"kind": kind}, f"export-{kind}") for kind in ("csv", "xlsx")
        ]
        return exports + super().get_urls()

    def get_search_results(
        self, request: HttpRequest, queryset: models.QuerySet[Item], search_term: str
    ) -> tuple[models.QuerySet[Item], bool]:
        return finding.holding(queryset, search_term), False

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            name: action for name, action in super().get_actions(request).items() if name != "delete_selected"
        }

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        linked_from_terms = lookup in ("creators__id__exact", "subjects__id__exact")
        return linked_from_terms or super().lookup_allowed(lookup, value, request)

    @admin.display(description=_("creators"))
    def made_by(self, item: Item) -> str:
        return "; ".join(link.creator.name for link in item.attributions.all())

    @admin.display(description=_("date"), ordering="earliest")
    def dated(self, item: Item) -> str:
        return item.date_text

    def view_on_site(self, item: Item) -> str:
        return item.get_absolute_url()

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        item = self._find(object_id)
        if item.binned_at:
            messages.warning(
                request, gettext("“%(item)s” is in the bin. Restore it to edit it.") % {"item": item}
            )
            return redirect("admin:gallery_binneditem_changelist")
        context = {"kept": readable.field_names(item.edited_fields)}
        return super().change_view(request, object_id, form_url, context)

    def save_model(self, request: HttpRequest, obj: Item, form: ItemForm, change: bool) -> None:
        form.save_as(curator(request))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        items = self.get_queryset(request).filter(pk=self._find(object_id).pk)
        if request.method != "POST":
            warning = gettext("It leaves the site at once. You can restore it until the bin is emptied.")
            return actions.ask(request, items, gettext("Move to the bin"), forms.Form(), warning)
        actions.move_to_bin(self, request, items)
        return redirect("admin:gallery_item_changelist")

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        item = self._find(object_id)
        revisions = Paginator(item.revisions.select_related("user", "batch"), REVISIONS_PER_PAGE)
        page = revisions.get_page(request.GET.get("page"))
        entries = [(revision, readable.in_words(revision.changes)) for revision in page]
        title = gettext("History of “%(item)s”") % {"item": item}
        return admin_page(request, "history", title, item=item, page=page, entries=entries)

    def _find(self, object_id: str) -> Item:
        """Also looks in the bin."""
        if object_id.isdecimal() and (item := Item.objects.filter(pk=object_id).first()):
            return item
        raise Http404
