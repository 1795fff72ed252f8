"""SigLIP 2: pictures, and text in any language, as unit vectors in one space."""

from typing import TYPE_CHECKING

from PIL.Image import Resampling

from search.networks.checkpoints import SIGLIP
from search.networks.loading import once
from search.networks.pictures import resized
from search.vision.arrays import Floats, Pixels, unit

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

    from search.networks.engine import Network

VERSION = f"{SIGLIP.name}-{SIGLIP.revision[:7]}-0"
SIZE = (224, 224)


def embed_picture(pixels: Pixels, urgent: bool = False) -> Floats:
    """Return the (768,) vector of a picture of any size. An urgent call uses every core, any other one."""
    [vectors] = _picture_tower(urgent)(resized(pixels, SIZE, Resampling.BILINEAR))
    return unit(vectors[0])


def embed_text(text: str) -> Floats:
    """Return the (768,) vector of a text's first 63 word pieces, whatever its case. Uses every core."""
    pieces = _tokenizer().encode(text.lower(), padding=None, add_special_tokens=False).ids[:63]
    pieces = [*pieces, 1] + [0] * (63 - len(pieces))
    weights = _weights()
    tokens = weights["text_model.embeddings.token_embedding.weight"][pieces]
    [vectors] = _text_tower()(tokens + weights["text_model.embeddings.position_embedding.weight"])
    return unit(vectors[0])


def is_word(word: str) -> bool:
    """Tell whether the tokenizer knows the word, in lower case, as one whole piece."""
    return _tokenizer().token_to_id(f"▁{word.lower()}") is not None


_weights = once(SIGLIP.weights)


@once
def _tokenizer() -> "CompiledTokenizer":
    from tokenizers import Tokenizer

    return Tokenizer.from_file(SIGLIP.fetch() / "tokenizer.json").compile()


@once
def _picture_tower(urgent: bool) -> "Network":
    from search.networks import engine
    from search.networks.graphs import siglip

    return engine.load(f"{VERSION}-picture", siglip.picture_tower, urgent)


@once
def _text_tower() -> "Network":
    from search.networks import engine
    from search.networks.graphs import siglip

    return engine.load(f"{VERSION}-text", siglip.text_tower, urgent=True)
