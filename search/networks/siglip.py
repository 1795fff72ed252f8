"""SigLIP 2: pictures, and text in any language, as unit vectors in one space."""

from typing import TYPE_CHECKING, Literal

from PIL.Image import Resampling

from search.networks.checkpoints import SIGLIP
from search.networks.loading import once
from search.networks.pictures import resized
from search.networks.text import leaves_idle, pieces, tokenizer, tower_inputs
from search.vision.arrays import Floats, Pixels, unit

if TYPE_CHECKING:
    from search.networks.engine import Network

VERSION = f"{SIGLIP.name}-{SIGLIP.revision[:7]}-1"
"""Raise the last number whenever picture vectors change: preprocessing, merging or calibration."""

SIZE = (224, 224)


def embed_picture(pixels: Pixels, urgent: bool = False) -> Floats:
    """Return the (768,) vector of a picture of any size. An urgent call uses every core, any other one."""
    [vectors] = _tower("picture", urgent)(picture_input(pixels))
    return unit(vectors[0])


def embed_text(text: str) -> Floats:
    """Return the (768,) vector of a text's first 63 word pieces, whatever its case. Uses every core."""
    numbers = pieces(text)
    [vectors] = _tower("text", True)(*tower_inputs(numbers, skip_idle=leaves_idle(numbers)))
    return unit(vectors[0])


def is_word(word: str) -> bool:
    """Tell whether the tokenizer knows the word, in lower case, as one whole piece."""
    return tokenizer().piece_to_id(f"▁{word.lower()}") != tokenizer().unk_id()


def picture_input(pixels: Pixels) -> Pixels:
    return resized(pixels, SIZE, Resampling.BILINEAR)


@once
def _tower(kind: Literal["picture", "text"], urgent: bool) -> "Network":
    from search.networks import cache, engine
    from search.networks.graphs import siglip

    in_int8 = engine.has_fast_int8()
    name = f"{kind}-{'int8' if in_int8 else 'float'}"
    return engine.Network(cache.converted(SIGLIP, name, lambda: siglip.build(kind, in_int8)), urgent)
