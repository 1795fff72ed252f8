"""The methods that a curator can switch on. Importing this loads every algorithm, so do it late."""

from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from search.describing.methods import Method
from search.networks import resnet
from search.networks.checkpoints import RESNET
from search.vision.convolutional import pooled
from search.vision.descriptor import Descriptor
from search.vision.registry import DESCRIPTORS

FAMILIES = {"colour": _("Colour"), "texture": _("Texture"), "shape": _("Shape"), "network": _("Networks")}


@dataclass(frozen=True)
class Offer:
    method: Method
    title: str
    family: str
    measures: tuple[str, ...]
    """Those that fit the method's vectors, the best first."""

    @property
    def name(self) -> str:
        return self.method.name


def _offer(descriptor: Descriptor) -> Offer:
    # Moments and energies span more orders of magnitude than half precision can hold.
    method = Method(
        descriptor.name,
        str(descriptor.version),
        lambda sight: descriptor.compute(sight.pixels),
        dtype=np.float32,
    )
    return Offer(method, descriptor.title, descriptor.family, descriptor.measures)


CONVOLUTIONAL = Offer(
    Method(
        "convolutional",
        resnet.VERSION,
        lambda sight: pooled(resnet.feature_maps(sight.pixels)),
        checkpoint=RESNET,
    ),
    gettext("Convolutional feature maps"),
    "network",
    ("cosine", "euclidean", "city-block", "chi-squared", "standardised"),
)
OFFERS = {offer.name: offer for offer in (*map(_offer, DESCRIPTORS.values()), CONVOLUTIONAL)}
