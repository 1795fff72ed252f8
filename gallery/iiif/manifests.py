"""An item as a manifest of the IIIF Presentation API 3.0."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from gallery.addresses import absolute
from gallery.audience import Audience
from gallery.iiif.addresses import canvas_path, collection_path, image_service_path, manifest_path
from gallery.iiif.parameters import Size, largest
from gallery.iiif.responses import Document
from gallery.iiif.texts import LanguageMap, own, plain, values
from gallery.models import ExtraField, Item, Picture, Site
from gallery.models.pictures import THUMBNAIL
from gallery.resolution import shown_size
from gallery.rights import rights_of


@dataclass(frozen=True)
class Publisher:
    """Writes resources for one caller, with addresses in full."""

    request: HttpRequest

    @property
    def audience(self) -> Audience:
        return Audience.of(self.request)

    def url(self, path: str) -> str:
        return absolute(self.request, path)

    def reference(self, item: Item) -> Document:
        """What a collection says of the manifest."""
        is_showable = item.first_picture and not item.notice
        return _without_blanks(
            id=self.url(manifest_path(item.slug)),
            type="Manifest",
            label=plain(str(item)),
            thumbnail=item.first_picture and is_showable and self._thumbnail(item.first_picture),
            navDate=item.earliest and 0 < item.earliest <= 9999 and f"{item.earliest:04}-01-01T00:00:00Z",
        )

    def manifest(self, item: Item, pictures: list[Picture]) -> Document:
        record = {"id": self.url(reverse("api:api-item", args=[item.slug])), "type": "Dataset"}
        parent = collection_path(item.category.slug if item.category else None)
        return self.reference(item) | _without_blanks(
            summary=(item.notice or item.description) and values(item.notice, item.description),
            metadata=[
                {"label": label, "value": values(*texts)}
                for label, texts in _fields(item, self.audience)
                if any(texts)
            ],
            rights=rights_of(item).uri,
            requiredStatement=_required_statement(item),
            provider=self.provider(),
            homepage=self.homepage(item.get_absolute_url(), str(item)),
            seeAlso=[record | {"label": own(_("The record")), "format": "application/json"}],
            partOf=[{"id": self.url(parent), "type": "Collection"}],
            items=[self._canvas(picture, number) for number, picture in enumerate(pictures, 1)],
        )

    def provider(self) -> list[Document]:
        site, home = Site.get(), reverse("home")
        logo = self.url(reverse("logo", query={"v": site.logo_version}))
        agent = _without_blanks(
            id=self.url(f"{home}#provider"),
            type="Agent",
            label=plain(site.title),
            homepage=self.homepage(home, site.title),
            logo=site.logo_version and [{"id": logo, "type": "Image", "format": "image/png"}],
        )
        return [agent]

    def homepage(self, path: str, title: str) -> list[Document]:
        return [{"id": self.url(path), "type": "Text", "label": plain(title), "format": "text/html"}]

    def _canvas(self, picture: Picture, number: int) -> Document:
        """It has the size of the original whatever the cap, so others' annotations stay in their places."""
        canvas = self.url(canvas_path(picture))
        service = self.url(image_service_path(picture, self.audience))
        image = {
            "id": f"{service}/full/max/0/default.jpg",
            "type": "Image",
            "format": "image/jpeg",
            **largest(Size(*shown_size(picture, self.audience)))._asdict(),
            "service": [{"id": service, "type": "ImageService3", "profile": "level2"}],
        }
        painting = {"type": "Annotation", "motivation": "painting", "body": image, "target": canvas}
        labels = reverse("iiif-labels", args=[picture.pk, picture.original_id[:8]])
        return _without_blanks(
            id=canvas,
            type="Canvas",
            label=own(_("Picture %(number)s") % {"number": number}),
            width=picture.width,
            height=picture.height,
            thumbnail=not picture.item.notice and self._thumbnail(picture),
            items=[
                {
                    "id": f"{canvas}/page",
                    "type": "AnnotationPage",
                    "items": [{"id": f"{canvas}/painting", **painting}],
                }
            ],
            annotations=[{"id": self.url(labels), "type": "AnnotationPage"}],
        )

    def _thumbnail(self, picture: Picture) -> list[Document]:
        size = Size(*shown_size(picture, self.audience, THUMBNAIL))
        return [
            {"id": self.url(picture.thumbnail_url), "type": "Image", "format": "image/jpeg", **size._asdict()}
        ]


def _fields(item: Item, audience: Audience) -> Iterator[tuple[LanguageMap, list[str]]]:
    creators = [
        link.creator.name + "".join(f" ({remark})" for remark in (link.creator.details, link.role) if remark)
        for link in item.attributions.select_related("creator")
    ]
    fields = {
        _("Creator"): creators,
        _("Date"): [item.date_text],
        _("Type"): [item.object_type],
        _("Medium"): [item.medium],
        _("Dimensions"): [item.dimensions],
        _("Place"): [item.place],
        _("Category"): [item.category.path] if item.category else [],
        _("Subjects"): list(item.taggings.values_list("subject__name", flat=True)),
        _("Inventory number"): [item.identifier],
        _("Credit line"): [item.credit_line],
        _("Rights"): [rights_of(item).text],
        _("Sensitivity notice"): [item.notice],
    }
    yield from ((own(name), texts) for name, texts in fields.items())
    yield from ((plain(name), texts) for name, texts in ExtraField.shown_of(item, audience).items())


def _required_statement(item: Item) -> Document:
    """All that a viewer must show. Where no credit is written, it goes to the institution."""
    label = _("Sensitive content, and attribution") if item.notice else _("Attribution")
    credit = item.credit_line or Site.get().title
    return {"label": own(label), "value": values(item.notice, credit, rights_of(item).text)}


def _without_blanks(**properties: object) -> Document:
    return {name: value for name, value in properties.items() if value}
