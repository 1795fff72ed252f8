"""A small collection to try the portal with: scikit-image's photographs, and drawn houses."""

from gallery.models import Item
from gallery.recycling import move_to_bin

LOCATION = "the built-in sample"


def bin_sample() -> int:
    """Make way for a real collection. What a curator has edited stays."""
    sample = Item.objects.filter(pictures__source__location=LOCATION, binned_at=None, revisions=None)
    return move_to_bin(sample.distinct(), user=None)
