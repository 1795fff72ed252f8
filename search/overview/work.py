"""What the portal is busy with, and how far it has got."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gallery.curation.batches import SILENT_MEANS_STOPPED, State, state_of
from gallery.models import Batch, Job, Picture
from search import upkeep
from search.describing.methods import Stage, stored_methods
from search.evaluation.models import Evaluation
from search.inference import absence_note
from search.models import Description
from search.patterns import training
from search.studio import progress as studio

MOST_OF_A_KIND = 6
WAITING = _("Waiting for its turn")
STAGE_TITLES = {
    Stage.QUICK: _("Making pictures searchable by what they show"),
    Stage.FULL: _("Describing colour, texture and shape"),
}


@dataclass(frozen=True)
class Work:
    title: StrOrPromise
    url: str = ""
    done: int = 0
    total: int = 0
    """0 if it is not known."""
    pause: StrOrPromise = ""
    """Why it is not moving."""


def under_way(user: User) -> list[Work]:
    if not user.has_perm("gallery.view_item"):
        # Numbers would count pictures that a labeller may not see.
        status = studio.status()
        return [Work(status["text"])] if status["busy"] and user.has_perm("search.add_region") else []
    pictures = Picture.objects.current().count()
    return [
        *(_imports() if user.has_perm("gallery.view_batch") else []),
        *_describing(pictures),
        *(_learning(pictures) if user.has_perm("search.change_training") else []),
        *(_evaluations() if user.has_perm("search.view_evaluation") else []),
    ]


def _imports() -> Iterator[Work]:
    alive = Q(finished_at=None, active_at__gte=timezone.now() - SILENT_MEANS_STOPPED)
    batches = Batch.objects.filter(alive | Q(pk__in=Job.objects.values("batch"))).prefetch_related("jobs")
    for batch in batches.order_by("pk")[:MOST_OF_A_KIND]:
        url, job = reverse("admin:gallery_batch_change", args=[batch.pk]), next(iter(batch.jobs.all()), None)
        if job is None:
            yield Work(_("Importing %s") % batch.name, url, batch.done, batch.total)
        elif state_of(batch) is State.WAITING:
            yield Work(job.name, url, pause=_("Waiting for you to apply or discard it"))
        else:
            yield Work(_("Importing %s") % job.name, url, job.done, job.total, "" if job.starts else WAITING)


def _describing(pictures: int) -> Iterator[Work]:
    """Counts what is done, from an index. Asking which pictures are pending takes ten times as long."""
    retired = Picture.objects.exclude(retired_at=None).values("pk")
    of_retired = list(Description.objects.filter(picture__in=retired).values_list("method", "version"))
    for stage, title in STAGE_TITLES.items():
        done = [
            Description.objects.filter(method=method.name, version=method.version).count()
            - of_retired.count((method.name, method.version))
            for method in upkeep.usable_methods(stage)
        ]
        if done and min(done) < pictures:
            yield Work(title, done=min(done), total=pictures)
    checkpoints = (method.checkpoint for method in stored_methods() if method.checkpoint)
    if absent := next((checkpoint for checkpoint in checkpoints if not checkpoint.is_present()), None):
        yield Work(_("Getting the models"), pause=absence_note(absent))


def _learning(pictures: int) -> Iterator[Work]:
    url, progress = reverse("admin:search_training_changelist"), training.progress()
    if progress.is_learning:
        yield Work(_("Learning from the latest labels"), url)
    elif progress.pictures_left:
        yield Work(_("Looking for patterns"), url, max(0, pictures - progress.pictures_left), pictures)


def _evaluations() -> Iterator[Work]:
    pending = Evaluation.objects.filter(outcome__isnull=True, problem="").order_by("pk")
    for run in pending[:MOST_OF_A_KIND]:
        url = reverse("admin:evaluation", args=[run.pk])
        yield Work(str(run), url, run.done, run.total, "" if run.starts else WAITING)
