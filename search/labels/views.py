"""The index of patterns, and each pattern's page of crops."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.browse.links import paged
from gallery.collection import collection_for
from gallery.facets import facet_of
from gallery.models import Subject
from gallery.trees import tree_of
from search.labels.details import in_turns, showable_regions
from search.labels.directory import entries_for, with_covers
from search.labels.outlines import Outline

PAGE_SIZE = 48


@require_safe
def patterns(request: HttpRequest) -> HttpResponse:
    audience = Audience.of(request)
    entries = entries_for(audience)
    part, pager = paged(request, len(entries), PAGE_SIZE)
    context = {"section": "pattern", "tiles": with_covers(entries[part], audience), "pager": pager}
    return render(request, "labels/patterns.html", context)


@require_safe
def pattern(request: HttpRequest, slug: str) -> HttpResponse:
    audience = Audience.of(request)
    entry = next((entry for entry in entries_for(audience) if entry.pattern.slug == slug), None)
    if entry is None:
        raise Http404
    regions = showable_regions(audience, entry.pattern.pk)
    total = regions.count()
    part, pager = paged(request, total, PAGE_SIZE)
    # Only ids go through the sorting.
    ids = list(in_turns(regions).values_list("pk", flat=True)[part])
    found = regions.in_bulk(ids)
    with_pages = facet_of(collection_for(audience), "subject").code_of_term
    lineage = tree_of(Subject).lineage(entry.pattern.subject_id)
    context = {
        "section": "pattern",
        "entry": entry,
        "subjects": [node for node in lineage if node.id in with_pages],
        "outlines": [Outline(found[pk], found[pk].picture) for pk in ids if pk in found],
        "leaves_some_out": total < entry.labels,
        "pager": pager,
    }
    return render(request, "labels/pattern.html", context)
