"""The search page, and the pictures that visitors bring to it."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from gallery.audience import Audience
from gallery.browse.links import Address
from search import engine
from search.composer.sketches import composer_url, shown_sketch
from search.errors import UnknownExample
from search.examples import keep_upload, kept_upload, read_upload
from search.pages import colours, controls, examples
from search.pages.refusals import explaining_refusals
from search.query import Query


# A POST changes nothing in the collection or for a user, so visitors need no token and no cookie.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@explaining_refusals
def search(request: HttpRequest) -> HttpResponse:
    query = Query.from_parameters(request.GET, request.POST)
    if request.method == "POST":
        return _give_address(request)
    return render(request, "search/results.html", results_context(request, query))


@require_safe
def example(request: HttpRequest, token: str) -> FileResponse:
    try:
        return FileResponse(kept_upload(token).open("rb"), headers={"Cache-Control": "private, no-store"})
    except UnknownExample as error:
        raise Http404 from error


def _give_address(request: HttpRequest) -> HttpResponse:
    parameters = request.GET.copy()
    parameters.update(request.POST)
    parameters.pop("image", None)
    if uploads := request.FILES.getlist("image"):
        parameters["example"] = keep_upload(read_upload(uploads[0]))
    return redirect(Address(request.path, dict(parameters.lists())).changed({}))


def results_context(request: HttpRequest, query: Query) -> dict[str, object]:
    """For search/results.html, and the pages that extend it. Raises Refusal."""
    audience, address = Audience.of(request), Address.of(request)
    results = engine.search(query, audience)
    answer = examples.answer_of(query, results.hits)
    entries = examples.markable([hit for hit in results.hits if hit is not answer], query, address)
    return {
        "query": query,
        "results": results,
        "firm_total": int(results.firm.sum()),
        "firm_entries": [entry for entry in entries if not entry.hit.weak],
        "weak_entries": [entry for entry in entries if entry.hit.weak],
        "answer": answer,
        "example": examples.example_of(query, address, audience),
        "likenesses": examples.likenesses(query, address),
        "marks": examples.marks_of(query, address, audience),
        "sketch": shown_sketch(query, address),
        "composer_url": composer_url(address),
        "mixture": colours.mixture_of(query, address),
        "picker": colours.picker_of(query, address),
        "chips": controls.filter_chips(query, address),
        "menus": controls.facet_menus(results, address),
        "dates": controls.date_links(query, results, address),
        "sorts": controls.order_links(query, results, address),
        "pager": controls.pager_of(query, results, address),
        "fields_besides_words": address.fields_besides("q"),
        "fields_besides_years": address.fields_besides("from", "to"),
        "fields_besides_box": address.fields_besides("box"),
        "fields_besides_colours": address.fields_besides("colour"),
    }
