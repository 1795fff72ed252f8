"""The curators' list of patterns, and the page of each."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Count, Prefetch, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery.curation.columns import count_of
from gallery.curation.lists import ListAdmin
from gallery.curation.pages import curator
from search.patterns import labelling
from search.patterns.models import Pattern, Region, Source
from search.studio import urls
from search.studio.crops import Crop
from search.studio.pages import ids_in, labels_for
from search.studio.pattern_form import COLUMNS, PatternForm

EXAMPLES_LISTED = 4
EXAMPLES_PER_PAGE = 40
EDITED = [*PatternForm.Meta.fields, "key"]
EDITED += ["curator_vector", "curator_weights", "curator_ranges", "curator_location"]


class PatternAdmin(ListAdmin[Pattern]):
    form = PatternForm
    change_form_template = "admin/studio/pattern.html"
    change_list_template = "admin/studio/patterns.html"
    fields = PatternForm.Meta.fields
    autocomplete_fields = ["subject"]
    list_display = ["name", "looks", "subject", "examples", "suggested", "state"]
    list_select_related = ["subject"]
    list_per_page = 50
    search_fields = ["name"]

    def get_urls(self) -> list[URLPattern]:
        return [*urls.teaching(), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pattern]:
        labels = labels_for(request)
        examples = labels.filter(source=Source.CURATOR)
        first = examples.select_related("picture").order_by("pk")[:EXAMPLES_LISTED]
        patterns = (
            super().get_queryset(request).prefetch_related(Prefetch("regions", first, "first_examples"))
        )
        return patterns.annotate(
            example_count=count_of(examples, "pattern"),
            suggestion_count=count_of(labels.filter(source=Source.MODEL), "pattern"),
        )

    @admin.display(description=_("looks like"))
    def looks(self, pattern: Any) -> str:
        return render_to_string("admin/studio/strip.html", {"crops": map(Crop.of, pattern.first_examples)})

    @admin.display(description=_("examples"), ordering="example_count")
    def examples(self, pattern: Any) -> str:
        return f"{pattern.example_count:,}"

    @admin.display(description=_("the machine's labels"), ordering="suggestion_count")
    def suggested(self, pattern: Any) -> str:
        if not pattern.suggestion_count:
            return "0"
        text = gettext("Review %s") % f"{pattern.suggestion_count:,}"
        return format_html('<a href="{}">{}</a>', reverse("admin:review", args=[pattern.pk]), text)

    @admin.display(description=_("state"))
    def state(self, pattern: Pattern) -> str:
        if pattern.is_blocked:
            return format_html('<span class="badge stopped">{}</span>', _("Blocked"))
        if pattern.is_held_back:
            return format_html('<span class="badge waiting">{}</span>', _("Held back"))
        return ""

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if pattern := context["original"]:
            examples = _examples(request, pattern).select_related("picture").order_by("-pk")
            page = Paginator(examples, EXAMPLES_PER_PAGE).get_page(request.GET.get("page"))
            context.update(
                page=page,
                examples=[(region.pk, Crop.of(region)) for region in page],
                removed=ids_in(request.POST.getlist("remove")),
                columns=COLUMNS.values(),
            )
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Pattern, form: ModelForm[Pattern], change: bool) -> None:
        # What the worker has learned meanwhile must not be written over.
        obj.save(update_fields=EDITED if change else None)
        for example in _examples(request, obj).filter(pk__in=ids_in(request.POST.getlist("remove"))):
            labelling.remove(example, curator(request))

    def get_deleted_objects(self, objs: Iterable[Pattern], request: HttpRequest) -> Any:
        """Counts, where Django would list every label."""
        labels = Region.objects.filter(pattern__in=objs)
        counts = dict(labels.values_list("source").annotate(Count("pk")))
        summary = {
            gettext("labels given by people, which cannot be brought back"): counts.get(Source.CURATOR, 0),
            gettext("labels given by the machine"): counts.get(Source.MODEL, 0),
        }
        return list(map(str, objs)), summary, set(), []


def _examples(request: HttpRequest, pattern: Pattern) -> QuerySet[Region]:
    return labels_for(request).filter(pattern=pattern, source=Source.CURATOR)
