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
from search.labels.details import outlines_of
from search.labels.directory import entries_for, examples_of, with_covers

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
    ids = examples_of(entry.pattern, audience)
    part, pager = paged(request, len(ids), PAGE_SIZE)
    with_pages = facet_of(collection_for(audience), "subject").code_of_term
    lineage = tree_of(Subject).lineage(entry.pattern.subject_id)
    context = {
        "section": "pattern",
        "entry": entry,
        "subjects": [node for node in lineage if node.id in with_pages],
        "outlines": outlines_of(ids[part].tolist()),
        "leaves_some_out": len(ids) < entry.labels,
        "pager": pager,
    }
    return render(request, "labels/pattern.html", context)
