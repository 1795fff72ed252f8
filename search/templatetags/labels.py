"""Lets the gallery's pages show the pattern library."""

from django import template
from django.http import HttpRequest

from gallery.audience import Audience
from gallery.models import Picture, Subject, Term
from search.labels.directory import Entry, entries_under, patterns_for, with_covers
from search.labels.outlines import Group, Outline, groups_on

register = template.Library()
MOST_TILES = 12


@register.simple_tag
def label_groups(request: HttpRequest, picture: Picture) -> list[Group]:
    return groups_on(picture, Audience.of(request))


@register.simple_tag
def pattern_count(request: HttpRequest) -> int:
    """An error page may have no request, or one that never reached the middleware that adds the user."""
    return len(patterns_for(Audience.of(request))) if hasattr(request, "user") else 0


@register.simple_tag
def pattern_tiles(request: HttpRequest, term: Term) -> list[tuple[Entry, Outline | None]]:
    audience = Audience.of(request)
    entries = entries_under(term, audience) if isinstance(term, Subject) else []
    return with_covers(entries[:MOST_TILES], audience)


@register.filter
def by_machine(groups: list[Group]) -> bool:
    return any(group.has_machines for group in groups)
