"""The public collection as machines read it."""

import json

from django.utils.safestring import SafeString, mark_safe

from gallery.audience import Audience
from gallery.collection import collection_for
from gallery.facets import facet_of
from gallery.models import Item, Picture, Site
from gallery.models.pictures import RENDITION_SIZES
from gallery.rights import rights_of

PREVIEW_SIZE = RENDITION_SIZES[1]
# Inside a script element, HTML reads no entities, but still looks for its end tag and for comments.
SCRIPT_ESCAPES = {ord(char): f"\\u{ord(char):04x}" for char in "<>&"}


def public_term_ids(kind: str) -> list[int]:
    """The categories, subjects or creators that have a page for visitors, in order."""
    return sorted(filter(None, facet_of(collection_for(Audience.VISITOR), kind).code_of_term))


def preview_of(item: Item) -> Picture | None:
    """Elsewhere a picture would be shown without its notice."""
    return None if item.notice else item.first_picture


def years_of(item: Item) -> str:
    """In ISO 8601, which has a year 0: "1897", "1850/1860", "../1900" or "-0449" for 450 BC."""
    first, last = (_year(year) for year in (item.earliest, item.latest))
    return first if first == last else f"{first or '..'}/{last or '..'}"


def _year(year: int | None) -> str:
    if year is None:
        return ""
    return f"-{-year - 1:04}" if year < -1 else f"{max(year, 0):04}"


def linked_data(item: Item, origin: str, enquiry_page: str) -> dict[str, object]:
    """The schema.org description. Prefetch `attributions__creator` and `taggings__subject`."""
    url, rights, picture = origin + item.get_absolute_url(), rights_of(item), preview_of(item)
    creators = [link.creator for link in item.attributions.all()]
    terms = {
        "license": rights.uri,
        "copyrightNotice": rights.wording or rights.label,
        "creditText": item.credit_line,
    }
    image = picture and _filled(
        {
            "@type": "ImageObject",
            "contentUrl": origin + picture.url(max(RENDITION_SIZES)),
            "thumbnailUrl": origin + picture.thumbnail_url,
            "acquireLicensePage": enquiry_page,
            **terms,
        }
    )
    return _filled(
        {
            "@context": "https://schema.org",
            "@type": "VisualArtwork",
            "@id": url,
            "url": url,
            "name": str(item),
            "identifier": item.identifier,
            "description": item.description,
            "creator": [_named("Person", each.name, origin + each.get_absolute_url()) for each in creators],
            "dateCreated": years_of(item) if item.earliest == item.latest else "",
            "temporal": item.date_text or years_of(item),
            "artform": item.object_type,
            "artMedium": item.medium,
            "size": item.dimensions,
            "contentLocation": item.place and _named("Place", item.place),
            "keywords": [link.subject.name for link in item.taggings.all()],
            "isPartOf": item.category
            and _named("Collection", item.category.name, origin + item.category.get_absolute_url()),
            "provider": _named("Organization", Site.get().title, f"{origin}/"),
            "image": image,
            **terms,
        }
    )


def as_script_text(data: dict[str, object]) -> SafeString:
    return mark_safe(json.dumps(data, ensure_ascii=False).translate(SCRIPT_ESCAPES))


def _named(kind: str, name: str, url: str = "") -> dict[str, object]:
    return _filled({"@type": kind, "name": name, "url": url})


def _filled(properties: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in properties.items() if value}
