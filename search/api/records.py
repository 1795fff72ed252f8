"""An item as the API gives it."""

from collections.abc import Callable

from django.http import HttpRequest
from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.iiif.addresses import image_service_path, manifest_path
from gallery.models import ExtraField, Item, Picture
from gallery.resolution import shown_size
from gallery.rights import rights_of
from search.api import answers
from search.api.replies import addresses
from search.errors import Refusal
from search.patterns.models import Region, visible_regions
from search.subjects.showing import suggestions_for

AS_THEY_ARE = (
    "identifier",
    "description",
    "medium",
    "dimensions",
    "place",
    "credit_line",
    "rights",
    "notice",
)


class UnknownItem(Refusal):
    status = 404


def find(request: HttpRequest, slug: str) -> Item:
    item = Item.objects.visible_to(Audience.of(request)).select_related("first_picture", "category")
    if (found := item.filter(slug=slug).first()) is None:
        raise UnknownItem(_("The collection has no item with this id."))
    return found


def record_of(request: HttpRequest, item: Item) -> answers.Item:
    audience, absolute = Audience.of(request), addresses(request)
    pictures = [_picture(picture, audience, absolute) for picture in item.pictures.current()]
    regions = visible_regions(audience).filter(picture=item.first_picture).select_related("pattern")
    record = answers.Item(
        id=item.slug,
        title=str(item),
        creators=list(item.attributions.values_list("creator__name", flat=True)),
        subjects=list(item.taggings.values_list("subject__name", flat=True)),
        suggested_subjects=[
            answers.SuggestedSubject(name=suggestion.subject.name, score=round(suggestion.confidence, 4))
            for suggestion in suggestions_for(item, audience)
        ],
        date=answers.Dating(text=item.date_text, earliest=item.earliest, latest=item.latest),
        type=item.object_type,
        category=item.category.name if item.category else None,
        rights_uri=rights_of(item).uri,
        other_fields=ExtraField.shown_of(item, audience),
        url=absolute(item.get_absolute_url()),
        manifest=absolute(manifest_path(item.slug)) if pictures else None,
        regions=[_region(region) for region in regions.order_by("pk")],
        pictures=pictures,
        **{name: getattr(item, name) for name in AS_THEY_ARE},
        **(dict(pictures[0]) if pictures else dict.fromkeys(answers.Picture.model_fields)),
    )
    if audience is Audience.CURATOR:
        record.access = answers.Access.model_validate(item, from_attributes=True)
    return record


def _picture(picture: Picture, audience: Audience, absolute: Callable[[str], str]) -> answers.Picture:
    width, height = shown_size(picture, audience)
    return answers.Picture(
        file=picture.name,
        width=width,
        height=height,
        thumbnail=absolute(picture.thumbnail_url),
        image_service=absolute(image_service_path(picture, audience)),
    )


def _region(region: Region) -> answers.Region:
    return answers.Region(
        label=region.pattern.name,
        box=region.box,
        outline=region.outline or None,
        whole_picture=region.is_whole,
        score=round(region.confidence, 4),
        source=region.source,
    )
