"""What search adds to the gallery's pages, which fetch it by name."""

from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.browse.links import Address
from gallery.collection import collection_for
from gallery.models import Batch
from search import engine
from search.describing.methods import MEANING, stored_methods
from search.errors import Refusal
from search.indexes.space import space_of
from search.inference import absence_note
from search.pages.examples import likenesses
from search.query import Query
from search.words.suggestions import suggest

MOST_SIMILAR = 15
# An import that has been silent for longer was interrupted.
LONGEST_SILENCE = timedelta(minutes=2)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("q", "")[: settings.MAX_QUERY_LENGTH]
    found = suggest(collection_for(Audience.of(request)), typed)
    return render(request, "search/suggestions.html", {"suggestions": found})


@require_safe
def similar(request: HttpRequest) -> HttpResponse:
    try:
        query = Query.from_parameters(request.GET)
        results = engine.search(query, Audience.of(request))
    except Refusal as refusal:
        return render(request, "search/similar.html", {"notes": [refusal]}, status=refusal.status)
    here = Address.of(request)
    in_full = replace(here, path=reverse("search"))
    context = {
        "cards": [hit.card for hit in results.hits if not hit.weak and not hit.card.notice][:MOST_SIMILAR],
        "notes": results.notes,
        "likenesses": likenesses(query, in_full),
        "fragment_url": here.changed({"by": None}),
        "search_url": in_full.changed({}),
    }
    return render(request, "search/similar.html", context)


@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    checkpoints = dict.fromkeys(method.checkpoint for method in stored_methods())
    absent = [checkpoint for checkpoint in checkpoints if checkpoint and not checkpoint.is_present()]
    running = Batch.objects.filter(finished_at=None, active_at__gte=timezone.now() - LONGEST_SILENCE)
    collection = collection_for(Audience.of(request))
    context = {
        "batch": running.order_by("pk").last(),
        "unexamined": 0 if MEANING.checkpoint in absent else space_of(collection, MEANING).undescribed,
        "notes": [absence_note(checkpoint) for checkpoint in absent[:1]],
    }
    return render(request, "search/status.html", context)
