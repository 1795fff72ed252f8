"""The JSON API."""

from collections.abc import Callable

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from gallery.audience import Audience
from gallery.facets import FACET_TITLES, facet_of, narrowing_periods
from gallery.models import ExtraField, Item
from search import engine
from search.errors import Refusal
from search.examples import read_upload
from search.patterns.models import Region, visible_regions
from search.query import Query
from search.subjects.showing import suggestions_for

FACET_VALUES = 20
Json = dict[str, object]


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def search(request: HttpRequest) -> JsonResponse:
    try:
        query = Query.from_parameters(request.GET, request.POST)
        uploads = request.FILES.getlist("image")
        results = engine.search(query, Audience.of(request), read_upload(uploads[0]) if uploads else None)
    except Refusal as refusal:
        return _json({"error": str(refusal)}, refusal.status, refusal.headers)
    absolute = _addresses(request)
    answer: Json = {
        "total": results.total,
        "notes": results.notes,
        "results": [_hit(h, absolute) for h in results.hits],
    }
    if query.facets:
        answer["facets"] = _facets(results)
    return _json(answer)


@require_safe
def item(request: HttpRequest, slug: str) -> JsonResponse:
    audience = Audience.of(request)
    found = (
        Item.objects.visible_to(audience)
        .select_related("first_picture", "category")
        .filter(slug=slug)
        .first()
    )
    if found is None:
        return _json({"error": _("The collection has no item with this id.")}, 404)
    absolute, first = _addresses(request), found.first_picture
    plain = ("identifier", "description", "medium", "dimensions", "place", "credit_line", "rights", "notice")
    return _json(
        {
            "id": found.slug,
            "file": first and first.name,
            "title": str(found),
            "creators": list(found.attributions.values_list("creator__name", flat=True)),
            "subjects": list(found.taggings.values_list("subject__name", flat=True)),
            "suggested_subjects": [
                {"name": suggestion.subject.name, "score": round(suggestion.confidence, 4)}
                for suggestion in suggestions_for(found, audience)
            ],
            "date": {"text": found.date_text, "earliest": found.earliest, "latest": found.latest},
            "type": found.object_type,
            "category": found.category and found.category.name,
            **{name: getattr(found, name) for name in plain},
            "other_fields": ExtraField.shown_of(found, audience),
            "width": first and first.width,
            "height": first and first.height,
            "url": absolute(found.get_absolute_url()),
            "thumbnail": first and absolute(first.thumbnail_url),
            "regions": [
                _region(region)
                for region in visible_regions(audience).filter(picture=first).select_related("pattern")
            ],
            "pictures": [
                {"file": p.name, "width": p.width, "height": p.height, "thumbnail": absolute(p.thumbnail_url)}
                for p in found.pictures.current()
            ],
        }
    )


def _hit(hit: engine.Hit, absolute: Callable[[str], str]) -> Json:
    card = hit.card
    return {
        "id": card.slug,
        "file": card.picture and card.picture.name,
        "title": card.title,
        "url": absolute(card.url),
        "thumbnail": absolute(card.picture.thumbnail) if card.picture and not card.notice else None,
        "notice": card.notice,
        "score": round(hit.score, 5),
        "weak": hit.weak,
        "box": hit.box,
        "answers": hit.answers,
        "why": hit.reasons,
    }


def _region(region: Region) -> Json:
    return {
        "label": region.pattern.name,
        "box": region.box,
        "outline": region.outline or None,
        "whole_picture": region.is_whole,
        "score": round(region.confidence, 4),
        "source": region.source,
    }


def _facets(results: engine.Results) -> Json:
    facets: Json = {
        name: [
            {"value": value.value, "count": count}
            for value, count in facet_of(results.collection, name).narrowing(results.firm, FACET_VALUES)
        ]
        for name in FACET_TITLES
    }
    periods = narrowing_periods(results.collection, results.firm)
    return facets | {
        "date": [{"from": period.first, "to": period.last, "count": period.count} for period in periods]
    }


def _addresses(request: HttpRequest) -> Callable[[str], str]:
    origin = request.build_absolute_uri("/")[:-1]
    return lambda path: origin + path


def _json(content: Json, status: int = 200, headers: dict[str, str] | None = None) -> JsonResponse:
    return JsonResponse(content, status=status, headers=headers, json_dumps_params={"ensure_ascii": False})
