"""A picture's labels as a IIIF annotation page, which its canvas refers to."""

from django.http import HttpRequest, HttpResponse

from gallery.addresses import absolute
from gallery.audience import Audience
from gallery.file_views import find_picture
from gallery.iiif.addresses import canvas_path
from gallery.iiif.responses import PRESENTATION_CONTEXT, Document, for_any_viewer, linked_data
from search.labels.outlines import MOST_DRAWN, Outline, groups_on

MEDIA_FRAGMENTS = "http://www.w3.org/TR/media-frags/"


@for_any_viewer
def annotation_page(request: HttpRequest, picture_id: int, checksum: str) -> HttpResponse:
    audience = Audience.of(request)
    picture = find_picture(audience, picture_id, checksum)
    page, canvas = absolute(request, request.path), absolute(request, canvas_path(picture))
    annotations = [
        {
            "id": f"{page}/{outline.region.pk}",
            "type": "Annotation",
            "motivation": "tagging",
            "body": [_text(group.pattern.name, "tagging"), _text(outline.credit, "describing")],
            "target": _target(canvas, outline),
        }
        for group in groups_on(picture, audience)
        for outline in group.outlines[:MOST_DRAWN]
    ]
    document: Document = {"id": page, "type": "AnnotationPage", "items": annotations}
    return linked_data(request, PRESENTATION_CONTEXT, document)


def _text(text: str, purpose: str) -> Document:
    return {"type": "TextualBody", "value": text, "format": "text/plain", "purpose": purpose}


def _target(canvas: str, outline: Outline) -> str | Document:
    """A box is a fragment of the canvas. A polygon also gives its box, for viewers that draw only those."""
    if outline.region.is_whole:
        return canvas
    sides = (outline.picture.width, outline.picture.height) * 2
    x, y, width, height = (round(share * side) for share, side in zip(outline.region.box, sides, strict=True))
    fragment = f"xywh={x},{y},{max(1, width)},{max(1, height)}"
    if not outline.region.outline:
        return f"{canvas}#{fragment}"
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg"><path d="M{outline.crop.points}Z"/></svg>'
    selectors = [
        {"type": "SvgSelector", "value": drawing},
        {"type": "FragmentSelector", "conformsTo": MEDIA_FRAGMENTS, "value": fragment},
    ]
    return {"type": "SpecificResource", "source": canvas, "selector": selectors}
