"""A selection as a spreadsheet, with a citation for each work."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gallery.catalogue.writing import CSV_TYPE, csv_chunks
from gallery.citations import citation_of
from gallery.models import Item
from gallery.selection.keeping import in_view


@require_safe
@never_cache
def as_csv(request: HttpRequest) -> HttpResponse:
    works = in_view(request)
    items = Item.objects.select_related("first_picture").prefetch_related("attributions__creator")
    found = items.in_bulk(works)
    header = [
        *(_("Title"), _("Creator"), _("Date"), _("Medium"), _("Dimensions"), _("Inventory number")),
        *(_("Credit line"), _("Rights"), _("Address"), _("Citation")),
    ]
    rows = [_row(request, found[work]) for work in works if work in found]
    return HttpResponse(
        csv_chunks([header, *rows]),
        content_type=CSV_TYPE,
        headers={"Content-Disposition": 'attachment; filename="selection.csv"'},
    )


def _row(request: HttpRequest, item: Item) -> list[str]:
    url = request.build_absolute_uri(item.get_absolute_url())
    creators = "; ".join(map(str, item.attributions.all()))
    return [
        *(str(item), creators, item.date_text, item.medium, item.dimensions, item.identifier),
        *(item.credit_line, item.rights, url, citation_of(item, url)),
    ]
