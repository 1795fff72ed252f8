"""The list of imports, and the page that tells how one went."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Case, QuerySet, TextChoices, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from gallery import history
from gallery.audience import Audience
from gallery.curation import catalogues, uploads
from gallery.curation.actions import tell
from gallery.curation.columns import count_of, link_to_items
from gallery.curation.lists import ListAdmin
from gallery.curation.pages import admin_page, curator
from gallery.models import Batch, Item, Job, Remark, Revision, Visibility
from gallery.sequences import batched

SILENT_MEANS_STOPPED = timedelta(minutes=10)
REMARKS_PER_PAGE = 200
SHOWN_ITEMS = 24
NOTES_LAST = Case(When(kind=Remark.Kind.NOTE, then=1), default=0)


class State(TextChoices):
    WAITING = "waiting", _("Not applied yet")
    RUNNING = "running", _("In progress")
    FINISHED = "finished", _("Finished")
    STOPPED = "stopped", _("Interrupted")


def state_of(batch: Batch) -> State:
    if jobs := batch.jobs.all():
        return State.WAITING if jobs[0].kind == Job.Kind.TRIAL else State.RUNNING
    if batch.finished_at:
        return State.FINISHED
    return State.RUNNING if timezone.now() - batch.active_at < SILENT_MEANS_STOPPED else State.STOPPED


def drafts_of(batch: Batch) -> QuerySet[Item]:
    """Without those that were published and then made drafts again, which is a withdrawal too."""
    decided = Revision.objects.filter(item__batch=batch, changes__has_key="visibility").values("item")
    return batch.items.filter(visibility=Visibility.DRAFT, binned_at=None).exclude(pk__in=decided)


@require_safe
@permission_required("gallery.view_batch", raise_exception=True)
def report(request: HttpRequest, batch_id: int) -> HttpResponse:
    batch = get_object_or_404(Batch.objects.prefetch_related("jobs"), pk=batch_id)
    if (state := state_of(batch)) is State.WAITING:
        return redirect("admin:catalogue-changes", batch.jobs.all()[0].pk)
    added = Item.objects.visible_to(Audience.CURATOR).filter(batch=batch)
    remarks = Paginator(batch.remarks.order_by(NOTES_LAST, "pk"), REMARKS_PER_PAGE)
    return admin_page(
        request,
        "batch",
        batch.name,
        batch=batch,
        state=state,
        added=added.count(),
        updated=batch.revisions.values("item").distinct().count(),
        skipped=batch.remarks.filter(kind=Remark.Kind.SKIPPED).count(),
        drafts=drafts_of(batch).count(),
        items=added.select_related("first_picture").order_by("pk")[:SHOWN_ITEMS],
        page=remarks.get_page(request.GET.get("page")),
    )


@require_POST
@permission_required("gallery.change_item", raise_exception=True)
def publish(request: HttpRequest, batch_id: int) -> HttpResponse:
    drafts, published = drafts_of(get_object_or_404(Batch, pk=batch_id)), 0
    ids = list(drafts.values_list("pk", flat=True))
    for some_ids in batched(ids, history.ITEMS_PER_TRANSACTION):
        # Looked up again under the write lock, in case one was withdrawn a moment ago.
        with transaction.atomic():
            some = drafts.filter(pk__in=some_ids)
            published += history.edit_all(some, curator(request), visibility=Visibility.PUBLIC)
    tell(request, gettext("Published"), published)
    return redirect("admin:gallery_batch_change", batch_id)


class BatchAdmin(ListAdmin[Batch]):
    list_display = ["name", "user", "started_at", "progress", "added", "remarked"]
    list_select_related = ["user"]
    search_fields = ["name", "remarks__about"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Batch]:
        batches = super().get_queryset(request).prefetch_related("jobs")
        return batches.annotate(
            item_count=count_of(Item.objects.visible_to(Audience.CURATOR), "batch"),
            remark_count=count_of(Remark.objects.all(), "batch"),
        )

    def get_urls(self) -> list[URLPattern]:
        views: list[tuple[str, Callable[..., HttpResponse], str]] = [
            ("", self.changelist_view, "gallery_batch_changelist"),
            ("<int:batch_id>/", report, "gallery_batch_change"),
            ("<int:batch_id>/publish/", publish, "publish-batch"),
            ("upload/", uploads.upload, "upload"),
            ("vocabulary/", catalogues.load_vocabulary, "load-vocabulary"),
            ("catalogue/", catalogues.choose_catalogue, "import-catalogue"),
            ("catalogue/<uuid:job_id>/columns/", catalogues.check_columns, "catalogue-columns"),
            ("catalogue/<uuid:job_id>/changes/", catalogues.review_changes, "catalogue-changes"),
            ("catalogue/<uuid:job_id>/discard/", catalogues.discard, "discard-catalogue"),
        ]
        return [path(route, self.admin_site.admin_view(view), name=name) for route, view, name in views]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Batch | None = None) -> bool:
        return False

    @admin.display(description=_("progress"))
    def progress(self, batch: Batch) -> str:
        state = state_of(batch)
        return format_html('<span class="badge {}">{}</span>', state.value, state.label)

    @admin.display(description=_("items added"))
    def added(self, batch: Any) -> str:
        return link_to_items(batch.item_count, "batch__id__exact", batch.pk)

    @admin.display(description=_("remarks"))
    def remarked(self, batch: Any) -> str:
        return f"{batch.remark_count:,}"
