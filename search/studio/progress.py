"""Tells people what the worker is doing with their labels."""

from typing import TypedDict

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from search.describing.methods import PATCHES
from search.patterns import training
from search.patterns.models import Library

# There are no numbers here, since they would count pictures that a labeller may not see.
STAGES = {
    "unable": _("Labels are saved, but the machine cannot learn until its model has been downloaded."),
    "untaught": "",
    "learning": _("Learning from the latest labels…"),
    "labelling": _("Looking through the pictures…"),
    "searching": _("Looking more closely for small things…"),
    "done": _("The machine has learned from every label."),
}


class Status(TypedDict):
    text: str
    busy: bool
    early: bool
    """The suggestions are about to be replaced."""
    training: str
    version: str
    """Differs once there are other suggestions."""


def status() -> Status:
    in_use = Library.get().training_id
    stage = _stage(in_use)
    early = stage in ("learning", "labelling")
    return Status(
        text=str(STAGES[stage]),
        busy=early or stage == "searching",
        early=early,
        training=str(in_use),
        version=f"{in_use} {stage}",
    )


@require_safe
def progress(request: HttpRequest) -> JsonResponse:
    return JsonResponse(status())


def _stage(in_use: int | None) -> str:
    if PATCHES.checkpoint and not PATCHES.checkpoint.is_present():
        return "unable"
    work = training.progress()
    if work.is_learning:
        return "learning"
    if not in_use:
        return "untaught"
    if not work.pictures_left:
        return "done"
    return "labelling" if training.unannotated(in_use).exists() else "searching"
