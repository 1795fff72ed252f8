"""ResNet-18's feature maps, from edges and textures up to parts of objects."""

from typing import TYPE_CHECKING

from PIL.Image import Resampling

from search.networks.checkpoints import RESNET
from search.networks.loading import once
from search.networks.pictures import resized
from search.vision.arrays import Floats, Pixels

if TYPE_CHECKING:
    from search.networks.engine import Network

VERSION = f"{RESNET.name}-{RESNET.revision[:7]}-1"
SIZE = (224, 224)
FINE_STAGES = 3


def feature_maps(pixels: Pixels) -> list[Floats]:
    """Return the four stages: (64, 56, 56), (128, 28, 28), (256, 14, 14), (512, 7, 7)."""
    return [maps[0] for maps in _network()(resized(pixels, SIZE, Resampling.BICUBIC))]


def fine_maps(square: Pixels) -> list[Floats]:
    """The first stages of a square picture at its own size, for the detector of small objects."""
    return [maps[0] for maps in _fine_network(len(square))(square)]


@once
def _network() -> "Network":
    from search.networks import cache, engine
    from search.networks.graphs import resnet

    return engine.Network(cache.converted(RESNET, "stages", lambda: resnet.build(SIZE)), urgent=False)


@once
def _fine_network(side: int) -> "Network":
    from openvino import Model

    from search.networks import cache, engine
    from search.networks.graphs import resnet

    def build() -> Model:
        whole = resnet.build((side, side))
        stages = [result.input_value(0) for result in whole.get_results()[:FINE_STAGES]]
        return Model(stages, whole.get_parameters())

    return engine.Network(cache.converted(RESNET, f"{FINE_STAGES}-stages-{side}", build), urgent=True)
