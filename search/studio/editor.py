"""The studio: one picture, its labels, and the regions that are offered to click on."""

from dataclasses import asdict
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe
from django_stubs_ext import StrOrPromise
from pydantic import ValidationError

from gallery.curation.pages import curator
from gallery.imaging import UnreadablePicture
from gallery.models import Picture
from search.patterns import suggesting
from search.patterns.models import Pattern, Source
from search.studio.actions import ACTION, key_of
from search.studio.choosing import steps_from
from search.studio.pages import labels_for, pictures_for, studio_page
from search.studio.progress import status

SEGMENTER_TITLES = {"patches": _("meaning"), "jseg": _("texture (JSEG)"), "k-means": _("colour (k-means)")}


@require_safe
def studio(request: HttpRequest, picture_id: int) -> HttpResponse:
    picture = get_object_or_404(pictures_for(request), pk=picture_id)
    return studio_page(
        request,
        "studio",
        picture.item,
        picture=picture,
        pages=list(picture.item.pictures.current().values_list("pk", flat=True)),
        segmenters=[(name, SEGMENTER_TITLES.get(name, name)) for name in suggesting.SEGMENTERS],
        steps=steps_from(picture, request),
        state=_state(request, picture),
    )


@require_http_methods(["GET", "POST"])
def labels(request: HttpRequest, picture_id: int) -> JsonResponse:
    """A POST does one action. Either way the answer holds everybody's labels as they now are."""
    picture = get_object_or_404(pictures_for(request), pk=picture_id)
    if request.method == "GET":
        return JsonResponse({"state": _state(request, picture)})
    try:
        done = ACTION.validate_json(request.body).do(picture, curator(request))
    except ValidationError as error:
        problem = error.errors()[0]
        return _refusal(": ".join([*map(str, problem["loc"][1:]), problem["msg"]]))
    except ValueError as error:
        return _refusal(str(error))
    outcome = {"step": done.step and done.step.pk, "key": done.label and key_of(done.label)}
    return JsonResponse({"state": _state(request, picture), **outcome})


@require_safe
def proposals(request: HttpRequest, picture_id: int) -> JsonResponse:
    picture = get_object_or_404(pictures_for(request), pk=picture_id)
    segmenter = request.GET.get("by", suggesting.SEGMENTERS[0])
    if segmenter not in suggesting.SEGMENTERS:
        return _refusal(_("“by” must be one of %s.") % ", ".join(suggesting.SEGMENTERS))
    try:
        return JsonResponse({"shapes": list(map(asdict, suggesting.proposals(picture, segmenter)))})
    except UnreadablePicture:
        return _refusal(_("The picture's file cannot be read."), HTTPStatus.CONFLICT)


def _state(request: HttpRequest, picture: Picture) -> dict[str, object]:
    regions = labels_for(request).filter(picture=picture).select_related("pattern")
    return {
        "labels": [
            {
                "key": key_of(region),
                "name": region.pattern.name,
                "shape": asdict(region.shape),
                "confidence": region.confidence if region.source == Source.MODEL else None,
                "is_firm": region.is_firm,
            }
            for region in regions.order_by("source", "-confidence", "pk")
        ],
        "patterns": list(Pattern.objects.values("id", "name")),
        "complete": list(picture.completions.values_list("pattern", flat=True)),
        "status": status(),
    }


def _refusal(problem: StrOrPromise, code: HTTPStatus = HTTPStatus.BAD_REQUEST) -> JsonResponse:
    return JsonResponse({"problem": problem}, status=code)
