"""The review grid: the machine's suggestions for one pattern, to accept or reject many at a time."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from gallery.audience import Audience
from gallery.curation.pages import curator
from search.patterns import labelling
from search.patterns.models import Pattern, Region, Source
from search.patterns.suggesting import suggestions
from search.studio.actions import undo_own
from search.studio.crops import Crop
from search.studio.pages import ids_in, labels_for, pictures_for, studio_page
from search.studio.progress import status

GRID_SIZE = 24
EXAMPLES_SHOWN = 6
STEPS_KEPT = 20


@require_http_methods(["GET", "POST"])
def review(request: HttpRequest, pattern_id: int) -> HttpResponse:
    """The address lists the steps that can be undone, oldest first."""
    pattern = get_object_or_404(Pattern, pk=pattern_id)
    steps = ids_in(request.GET.getlist("step"))
    if request.method == "POST":
        steps = _undo(request, steps) if "undo" in request.POST else steps + _judge(request)
        return redirect(reverse("admin:review", args=[pattern.pk], query={"step": steps[-STEPS_KEPT:]}))
    # Read first, so that a training which ends during this request is still announced.
    now = status()
    offered = suggestions(pattern, Audience.of(request))[:GRID_SIZE]
    examples = labels_for(request).filter(pattern=pattern, source=Source.CURATOR)
    return studio_page(
        request,
        "review",
        _("Is this “%s”?") % pattern,
        pattern=pattern,
        status=now,
        can_undo=bool(steps),
        suggestions=[(region, Crop.of(region), labelling.token_of(region)) for region in offered],
        examples=list(map(Crop.of, examples.select_related("picture").order_by("pk")[:EXAMPLES_SHOWN])),
        example_count=examples.count(),
    )


def _judge(request: HttpRequest) -> list[int]:
    """A suggestion takes the verdict that is ticked for it, or else the one for the rest, if any."""
    judged: dict[str, list[Region]] = {"accept": [], "reject": []}
    for number, token in enumerate(request.POST.getlist("suggestion")[:GRID_SIZE]):
        verdicts = request.POST.getlist(f"verdict-{number}") or request.POST.getlist("rest")
        region = labelling.region_of(token) if verdicts in (["accept"], ["reject"]) else None
        if region and pictures_for(request).filter(pk=region.picture_id).exists():
            judged[verdicts[0]].append(region)
    if not any(judged.values()):
        messages.warning(request, _("Nothing was saved. Mark a suggestion as right or wrong first."))
        return []
    step = labelling.review(judged["accept"], judged["reject"], curator(request))
    counts = {verdict: len(regions) for verdict, regions in judged.items()}
    messages.success(request, _("Saved: %(accept)d accepted, %(reject)d rejected.") % counts)
    return [step.pk]


def _undo(request: HttpRequest, steps: list[int]) -> list[int]:
    try:
        undo_own(steps[-1] if steps else 0, curator(request))
        messages.success(request, _("Your last answers are taken back."))
    except ValueError as error:
        messages.warning(request, str(error))
    return steps[:-1]
