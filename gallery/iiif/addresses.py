"""Where the IIIF resources are."""

from django.urls import reverse

from gallery.audience import Audience
from gallery.models import Picture
from gallery.resolution import is_capped, longest_side


def manifest_path(slug: str) -> str:
    return reverse("iiif-manifest", args=[slug])


def collection_path(category_slug: str | None = None) -> str:
    return reverse("iiif-category", args=[category_slug]) if category_slug else reverse("iiif-collection")


def canvas_path(picture: Picture) -> str:
    """Only a name: nothing answers there."""
    return f"{manifest_path(picture.item.slug)}/canvas/{picture.pk}"


def image_service_path(picture: Picture, audience: Audience = Audience.VISITOR) -> str:
    """Reads `picture.item`, for its cap."""
    return reverse("iiif-service", args=[image_identifier(picture, audience)])


def image_identifier(picture: Picture, audience: Audience) -> str:
    """A capped picture is another image, with other coordinates. So an identifier's pixels never change."""
    cap = f"-{longest_side(picture, audience)}" if is_capped(picture, audience) else ""
    return f"{picture.pk}-{picture.original_id[:8]}{cap}"
