"""The curators' pages for suggested subjects: a list to review, and the settings."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery.audience import Audience
from gallery.curation.columns import thumbnail
from gallery.curation.lists import ListAdmin
from gallery.curation.pages import OnePageAdmin, admin_page, curator
from gallery.models import Item, Subject, Suggestion, SuggestionPolicy, Verdict
from search.subjects import review
from search.subjects.captions import LEAST_EXAMPLES, LEAST_USES
from search.subjects.models import CaptionStudy

Suggestions = QuerySet[Suggestion]


class VerdictFilter(admin.SimpleListFilter):
    """Unless a verdict is chosen, the list holds what is still to review."""

    title = _("verdict")
    parameter_name = "verdict"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(verdict.value, str(verdict.label)) for verdict in (Verdict.ACCEPTED, Verdict.REJECTED)]

    def choices(self, changelist: Any) -> Any:
        everything, *others = super().choices(changelist)
        return [{**everything, "display": Verdict.OPEN.label}, *others]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(verdict=self.value()) if self.value() else queryset.shown_to(Audience.CURATOR)


@admin.register(Suggestion)
class SuggestionAdmin(ListAdmin[Suggestion]):
    list_display = ["picture", "subject", "sureness", "work"]
    list_display_links = None
    list_select_related = ["subject", "item__first_picture"]
    list_filter = [VerdictFilter, ("subject", admin.RelatedOnlyFieldListFilter)]
    list_per_page = 50
    ordering = ["subject__key", "-confidence"]
    search_fields = ["subject__name", "item__title"]
    show_full_result_count = False
    readonly_fields = ["item", "subject", "confidence", "verdict"]
    actions = ["accept", "reject", "block"]

    def get_queryset(self, request: HttpRequest) -> Suggestions:
        return super().get_queryset(request).filter(item__in=Item.objects.visible_to(Audience.CURATOR))

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {name: action for name, action in super().get_actions(request).items() if name in self.actions}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description=_("picture"))
    def picture(self, suggestion: Suggestion) -> str:
        return thumbnail(suggestion.item)

    @admin.display(description=_("confidence"), ordering="confidence")
    def sureness(self, suggestion: Suggestion) -> str:
        return f"{suggestion.percent}%"

    @admin.display(description=_("item"), ordering="item__filing_title")
    def work(self, suggestion: Suggestion) -> str:
        return format_html('<a href="{}">{}</a>', suggestion.item.get_absolute_url(), suggestion.item)

    @admin.action(description=_("Accept, and add to the record"), permissions=["change"])
    def accept(self, request: HttpRequest, chosen: Suggestions) -> None:
        messages.success(request, gettext("Accepted: %d.") % review.accept(chosen, curator(request)))

    @admin.action(description=_("Reject"), permissions=["change"])
    def reject(self, request: HttpRequest, chosen: Suggestions) -> None:
        messages.success(request, gettext("Rejected: %d.") % review.reject(chosen))

    @admin.action(description=_("Block the subject for every item"), permissions=["change"])
    def block(self, request: HttpRequest, chosen: Suggestions) -> None:
        messages.success(request, gettext("Subjects blocked: %d.") % review.block(chosen))


class PolicyForm(forms.ModelForm[SuggestionPolicy]):
    class Meta:
        model = SuggestionPolicy
        fields = ["method", "includes_catalogued", "is_held_back"]
        widgets = {"method": forms.RadioSelect}


@admin.register(SuggestionPolicy)
class PolicyAdmin(OnePageAdmin[SuggestionPolicy]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if "compare" in request.POST:
            CaptionStudy.ask()
            return redirect(request.path)
        form = PolicyForm(request.POST or None, instance=SuggestionPolicy.get(), label_suffix="")
        if form.is_valid():
            if form.save().learns_from_captions and "method" in form.changed_data:
                CaptionStudy.ask()
            messages.success(request, gettext("The settings are saved."))
            return redirect(request.path)
        return admin_page(
            request,
            "suggestions",
            _("Subject suggestions"),
            form=form,
            study=CaptionStudy.get(),
            least_examples=LEAST_EXAMPLES,
            least_uses=LEAST_USES,
            to_review=Suggestion.objects.shown_to(Audience.CURATOR).filter(item__binned_at=None).count(),
            blocked=Subject.objects.filter(is_blocked=True).order_by("key"),
        )
