"""What waits for a person: records that lack something, and the machine's findings to review."""

from django.contrib import admin
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.curation.filters import GAPS
from gallery.models import Item, Suggestion, Visibility
from search.overview.counting import Tally
from search.patterns.models import Pattern, Source, visible_regions
from search.samework.models import LikelyDuplicate

MOST_PATTERNS = 6


def gaps() -> list[Tally]:
    items = Item.objects.visible_to(Audience.CURATOR)
    tallies = [
        Tally.of(label, items.filter(lacking), _items_url(trait=name))
        for name, (label, lacking) in GAPS.items()
    ]
    return [tally for tally in tallies if tally.count]


def to_review(request: HttpRequest) -> list[Tally]:
    tallies, may = [], request.user.has_perm
    if may("gallery.change_item"):
        drafts = Item.objects.visible_to(Audience.CURATOR).filter(visibility=Visibility.DRAFT)
        tallies.append(Tally.of(_("Drafts"), drafts, _items_url(visibility__exact=Visibility.DRAFT)))
    if may("gallery.change_suggestion"):
        suggestions = Suggestion.objects.shown_to(Audience.CURATOR).filter(item__binned_at=None)
        url = reverse("admin:gallery_suggestion_changelist")
        tallies.append(Tally.of(_("Suggested subjects"), suggestions, url))
    if may("search.change_likelyduplicate"):
        pairs = admin.site.get_model_admin(LikelyDuplicate).get_queryset(request).filter(is_dismissed=False)
        url = reverse("admin:search_likelyduplicate_changelist")
        tallies.append(Tally.of(_("Likely duplicates"), pairs, url))
    if may("search.add_region"):
        tallies += _labels(Audience.of(request))
    return [tally for tally in tallies if tally.count]


def _labels(audience: Audience) -> list[Tally]:
    """For the newest patterns, which have had the least review."""
    found = visible_regions(audience, with_doubtful=True).filter(source=Source.MODEL)
    patterns = Pattern.objects.filter(Exists(found.filter(pattern=OuterRef("pk")))).order_by("-pk")
    return [
        Tally.of(_("Labels: %s") % name, found.filter(pattern=pk), reverse("admin:review", args=[pk]))
        for pk, name in patterns.values_list("pk", "name")[:MOST_PATTERNS]
    ]


def _items_url(**filters: str) -> str:
    return reverse("admin:gallery_item_changelist", query=filters)
