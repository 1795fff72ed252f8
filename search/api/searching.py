"""/api/search"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from ninja import Router

from gallery.audience import Audience
from gallery.facets import FACET_TITLES, facet_of, narrowing_periods
from search import engine
from search.api import parameters
from search.api.answers import FacetValue, Period, Result, Results
from search.api.replies import OPEN_TO_ALL, addresses, described, reply
from search.examples import read_upload
from search.query import Query

FACET_VALUES = 20
FOUND = {200: "A page of results."}

router = Router(tags=["Searching"])


@router.api_operation(["HEAD"], "/search", include_in_schema=False)
@router.get(
    "/search",
    operation_id="search",
    summary="Search the collection",
    **described(Results, FOUND, 400, 404, 503, parameters=parameters.in_address(), **OPEN_TO_ALL),
)
def search(request: HttpRequest) -> HttpResponse:
    """Takes the parameters of the page `/search`, in any combination. With none, it lists every item.

    Paging reaches every result, with no gap or repeat. Empty and unknown parameters are passed over.
    """
    query = Query.from_parameters(request.GET, request.POST)
    uploads = request.FILES.getlist("image")
    found = engine.search(query, Audience.of(request), read_upload(uploads[0]) if uploads else None)
    absolute = addresses(request)
    answer = Results(
        total=found.total, notes=found.notes, results=[_result(hit, absolute) for hit in found.hits]
    )
    if query.facets:
        answer.facets = _facets(found)
    return reply(answer)


@router.post(
    "/search",
    operation_id="search-by-picture",
    summary="Search by a picture of your own",
    **described(Results, FOUND, 400, 404, 413, 503, requestBody=parameters.in_form(), **OPEN_TO_ALL),
)
def search_by_picture(request: HttpRequest) -> HttpResponse:
    """The same search as a multipart form, which adds `image`. It needs no CSRF token, and stores nothing."""
    return search(request)


def _result(hit: engine.Hit, absolute: Callable[[str], str]) -> Result:
    card = hit.card
    return Result(
        id=card.slug,
        file=card.picture.name if card.picture else None,
        title=card.title,
        url=absolute(card.url),
        thumbnail=absolute(card.picture.thumbnail) if card.picture and not card.notice else None,
        notice=card.notice,
        score=round(hit.score, 5),
        weak=hit.weak,
        box=hit.box,
        answers=hit.answers,
        why=hit.reasons,
    )


def _facets(found: engine.Results) -> dict[str, list[FacetValue] | list[Period]]:
    facets: dict[str, list[FacetValue] | list[Period]] = {
        name: [
            FacetValue(value=value.value, count=count)
            for value, count in facet_of(found.collection, name).narrowing(found.firm, FACET_VALUES)
        ]
        for name in FACET_TITLES
    }
    periods = narrowing_periods(found.collection, found.firm)
    facets["date"] = [Period(first=period.first, last=period.last, count=period.count) for period in periods]
    return facets
