"""Cells that several of the admin's lists show."""

from django.contrib import admin
from django.db.models import Count, Model, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery.models import Item, Visibility


@admin.display(description=_("picture"))
def thumbnail(item: Item) -> str:
    if item.first_picture is None:
        return format_html('<span class="thumbnail empty">{}</span>', gettext("No picture"))
    return format_html(
        '<img class="thumbnail" src="{}" alt="" loading="lazy">', item.first_picture.thumbnail_url
    )


@admin.display(description=_("title"), ordering="filing_title")
def heading(item: Item) -> str:
    return str(item)


@admin.display(description=_("visibility"), ordering="visibility")
def visibility_badge(item: Item) -> str:
    state, label = item.visibility, item.get_visibility_display()
    if state == Visibility.EMBARGOED and item.embargo_until:
        day = {"day": date_format(item.embargo_until)}
        if item.embargo_until > timezone.localdate():
            label = gettext("Embargoed until %(day)s") % day
        else:
            state, label = Visibility.PUBLIC, gettext("Public since %(day)s") % day
    return format_html('<span class="badge {}">{}</span>', state, label)


def count_of(rows: QuerySet[Model], relation: str) -> Coalesce:
    """An annotation: how many of the rows point to the listed one. Unlike joins, these do not multiply."""
    own = rows.filter(**{relation: OuterRef("pk")}).order_by().values(relation)
    return Coalesce(Subquery(own.annotate(number=Count("pk")).values("number")), 0)


def link_to_items(number: int, lookup: str, pk: int) -> str:
    url = reverse("admin:gallery_item_changelist", query={lookup: pk})
    return format_html('<a href="{}">{}</a>', url, f"{number:,}") if number else "0"
