"""What the server does once it listens, so that no visitor has to wait for it."""

import gc
from contextlib import suppress
from importlib import import_module

from search.inference import text_vector
from search.networks.checkpoints import ModelMissing

SLOW_TO_IMPORT = ("search.vision.colour.names", "search.samework.finder", "search.layout.stages")
OBJECTS_PER_COLLECTION = 2000


def warm_up() -> None:
    with suppress(ModelMissing):
        text_vector("picture")
    for module in SLOW_TO_IMPORT:
        import_module(module)
    # A page leaves cycles that hold large arrays. With the program's own objects set aside, they go soon.
    gc.collect()
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION, 2, 2)
