"""Tells people what the worker is doing with their labels."""

from typing import TypedDict

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from search.describing.methods import PATCHES
from search.patterns import training
from search.patterns.models import Library


class Status(TypedDict):
    text: str
    busy: bool
    training: int | None
    """The one in use. When it changes, so do the suggestions."""


def status() -> Status:
    """It gives no numbers, which would count pictures that a labeller may not see."""
    progress, in_use = training.progress(), Library.get().training_id
    if PATCHES.checkpoint and not PATCHES.checkpoint.is_present():
        text = _("Labels are saved, but the machine cannot learn until its model has been downloaded.")
        return Status(text=text, busy=False, training=in_use)
    if progress.is_learning:
        return Status(text=_("Learning from the latest labels…"), busy=True, training=in_use)
    if progress.pictures_left:
        return Status(text=_("Looking through the pictures…"), busy=True, training=in_use)
    text = _("The machine has learned from every label.") if in_use else ""
    return Status(text=text, busy=False, training=in_use)


@require_safe
def progress(request: HttpRequest) -> JsonResponse:
    return JsonResponse(status())
