from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.browse.links import Address
from search.composer import palette
from search.composer.sketches import as_parameter
from search.composer.starters import starters_for
from search.errors import Refusal
from search.labels.directory import entries_for
from search.layout.sketch import LONGEST_TEXT, MOST_OBJECTS
from search.pages.controls import filter_chips
from search.pages.refusals import explaining_refusals
from search.pages.results import results_context
from search.query import Query


@require_safe
@explaining_refusals
def compose(request: HttpRequest) -> HttpResponse:
    query, audience, address = Query.from_parameters(request.GET), Audience.of(request), Address.of(request)
    context: dict[str, object] = {
        "section": "layout",
        "layout": as_parameter(query.sketch),
        "looks": palette.looks_in(query.sketch, audience),
        "shelves": palette.shelves_for(audience),
        "patterns": entries_for(audience),
        "placeholder": _("Narrow with words"),
        "swatches": palette.swatches(),
        "most_objects": MOST_OBJECTS,
        "longest_words": LONGEST_TEXT,
    }
    if not query.sketch:
        context |= {"starters": starters_for(audience, address), "chips": filter_chips(query, address)}
        return render(request, "composer/page.html", context)
    try:
        return render(request, "composer/page.html", context | results_context(request, query))
    except Refusal as refusal:
        # The sketch stays on the canvas, where the object at fault can be changed.
        page = render_to_string("composer/page.html", context | {"refusal": refusal}, request)
        return HttpResponse(page, status=refusal.status, headers=refusal.headers)


@require_safe
def looks(request: HttpRequest) -> HttpResponse:
    outlines = palette.looks_of(request.GET.get("label", ""), Audience.of(request))
    return render(request, "composer/looks.html", {"outlines": outlines})
