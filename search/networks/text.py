"""Turn text into the tokens that SigLIP's text tower takes."""

from typing import TYPE_CHECKING

import numpy as np

from search.networks.checkpoints import SIGLIP
from search.networks.loading import once
from search.vision.arrays import Floats

if TYPE_CHECKING:
    from sentencepiece import SentencePieceProcessor

LENGTH = 64
PADDING, END = 0, 1
HIDDEN = -1e4

IDLE = [18, 20, 22, 25, 32, 35, 37, 38, 44, 51, 52, 56, 61]
"""Positions where padding comes out much the same for any text. The model uses the others as its notepad."""

_weights = once(SIGLIP.weights)


@once
def tokenizer() -> "SentencePieceProcessor":
    """The model's tokenizer.json gives the same pieces, but takes seconds to load, and 300 MB."""
    from sentencepiece import SentencePieceProcessor

    path = SIGLIP.fetch() / "tokenizer.model"
    try:
        return SentencePieceProcessor(model_file=str(path))
    except (OSError, RuntimeError) as error:
        raise SIGLIP.missing(f"{path} is damaged or cannot be read") from error


def pieces(text: str) -> list[int]:
    """Return the numbers of the text's word pieces in lower case, cut to fit, and then the end mark."""
    plain = text.lower().encode(errors="ignore").decode()
    return [*tokenizer().encode(plain)[: LENGTH - 1], END]


def leaves_idle(pieces: list[int]) -> bool:
    """A text that reaches the first idle position changes what all the later ones do."""
    return len(pieces) < IDLE[0]


def tower_inputs(pieces: list[int], skip_idle: bool) -> tuple[Floats, Floats]:
    """Return the embedded tokens to compute, and the attention bias for them and for the idle positions."""
    weights = _weights()
    padded = pieces + [PADDING] * (LENGTH - len(pieces))
    tokens = weights["text_model.embeddings.token_embedding.weight"][padded]
    tokens += weights["text_model.embeddings.position_embedding.weight"]
    if skip_idle:
        return np.delete(tokens, IDLE, axis=0), np.zeros(LENGTH, np.float32)
    return tokens, np.array([0] * LENGTH + [HIDDEN] * len(IDLE), np.float32)
