"""The one rule for how finely a picture may be seen. Every route that gives pixels goes through it."""

from gallery.audience import Audience
from gallery.imaging.pixels import fitted
from gallery.models import Picture, Site


def longest_side(picture: Picture, audience: Audience) -> int:
    """The picture's own, or for visitors the lower of the item's cap and the site's."""
    caps = () if audience is Audience.CURATOR else (picture.item.size_cap, Site.get().size_cap)
    return min([picture.longest, *filter(None, caps)])


def is_capped(picture: Picture, audience: Audience) -> bool:
    return longest_side(picture, audience) < picture.longest


def capped(size: int, picture: Picture, audience: Audience) -> int:
    """The longest side to make when `size` is asked for."""
    return min(size, longest_side(picture, audience)) if is_capped(picture, audience) else size


def shown_size(picture: Picture, audience: Audience, size: int | None = None) -> tuple[int, int]:
    """The width and height that the audience gets when it asks for this size, or for the greatest."""
    return fitted(picture.width, picture.height, capped(size or picture.longest, picture, audience))


def may_download(picture: Picture, audience: Audience) -> bool:
    """An original is given whole, so none of its pages may be over the cap."""
    if audience is Audience.CURATOR:
        return True
    if not picture.item.downloadable:
        return False
    pages = picture.item.pictures.filter(original=picture.original_id)
    return not any(is_capped(page, audience) for page in pages)
