"""The analysis page, its panels, and the palette that an item's page fetches."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.browse.links import paged
from gallery.file_views import cached_privately, find_picture
from gallery.imaging.pixels import fitted
from gallery.models import Item
from gallery.models.pictures import THUMBNAIL
from gallery.renditions import pixels_of
from gallery.resolution import capped
from search.analysis.palettes import palette_of
from search.analysis.panels import PANELS, SECTIONS, SIZE, VERSION
from search.inference import model_turn
from search.networks.checkpoints import RESNET, ModelMissing
from search.pages.refusals import explaining_refusals


@require_safe
@explaining_refusals
def analysis(request: HttpRequest, slug: str) -> HttpResponse:
    item = get_object_or_404(Item.objects.visible_to(Audience.of(request)), slug=slug)
    if not (pictures := list(item.pictures.current())):
        raise Http404
    _, pager = paged(request, len(pictures), 1, "picture")
    picture = pictures[pager.number - 1]
    context = {
        "item": item,
        "picture": picture,
        "pager": pager,
        "palette": palette_of(picture),
        "sections": SECTIONS,
        "size": SIZE,
        "missing_model": None if RESNET.is_present() else RESNET.name,
    }
    return render(request, "analysis/page.html", context)


@require_safe
@explaining_refusals
def panel(request: HttpRequest, picture_id: int, checksum: str, panel: str) -> HttpResponseBase:
    audience = Audience.of(request)
    picture = find_picture(audience, picture_id, checksum)
    size = capped(max(SIZE), picture, audience)
    if (wanted := PANELS.get(panel)) is None:
        raise Http404

    def draw() -> HttpResponse:
        try:
            with model_turn(wanted.checkpoint):
                drawing = wanted.image(pixels_of(picture, min(size, THUMBNAIL)), fitted(*SIZE, size))
                return HttpResponse(drawing, content_type="image/webp")
        except ModelMissing as error:
            raise Http404 from error

    return cached_privately(request, f"{checksum}-{picture.page}-{size}-{panel}-{VERSION}", draw)


@require_safe
@explaining_refusals
def palette(request: HttpRequest, picture_id: int, checksum: str) -> HttpResponse:
    picture = find_picture(Audience.of(request), picture_id, checksum)
    return render(request, "analysis/palette.html", {"palette": palette_of(picture)})
