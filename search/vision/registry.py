"""Every hand-made descriptor, by name."""

from search.vision import colour, shape, texture
from search.vision.descriptor import Descriptor

DESCRIPTORS: dict[str, Descriptor] = {
    descriptor.name: descriptor for family in (colour, texture, shape) for descriptor in family.DESCRIPTORS
}
