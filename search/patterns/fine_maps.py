"""The network behind the detector of small objects. Only a collection that has such patterns loads it."""

from typing import TYPE_CHECKING

from search.networks.checkpoints import RESNET
from search.networks.loading import once
from search.vision.arrays import Floats, Pixels
from search.vision.objects.cells import PICTURE_SIDE

if TYPE_CHECKING:
    from search.networks.engine import Network

STAGES = 3


def fine_maps(pixels: Pixels) -> list[Floats]:
    """ResNet-18's first stages. Raises ModelMissing."""
    return [maps[0] for maps in _network()(pixels)]


@once
def _network() -> "Network":
    from openvino import Model

    from search.networks import cache, engine
    from search.networks.graphs import resnet

    def build() -> Model:
        whole = resnet.build((PICTURE_SIDE, PICTURE_SIDE))
        stages = [result.input_value(0) for result in whole.get_results()[:STAGES]]
        return Model(stages, whole.get_parameters())

    return engine.Network(cache.converted(RESNET, f"{STAGES}-stages-{PICTURE_SIDE}", build), urgent=True)
