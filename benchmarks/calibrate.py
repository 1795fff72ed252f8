"""Measure what SigLIP's tuned graphs need to know: the range of each int8 input, and idle padding.

    python -m benchmarks.calibrate PICTURE_FOLDER...

Give it folders of many kinds: paintings, photographs, grey scans, drawings. Afterwards, raise
`search.networks.siglip.VERSION`.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image

from search.networks import siglip, text
from search.networks.engine import CORE
from search.networks.graphs import siglip as graphs
from search.networks.graphs.arithmetic import Arithmetic

PICTURES_PER_FOLDER = 8
QUERIES = Path(__file__).with_name("calibration_queries.txt")


class Recorder(Arithmetic):
    """Floating-point arithmetic that also reports the inputs which int8 would round."""

    def __init__(self):
        self.inputs = {}

    def project(self, name, tokens, layers):
        self.inputs[name] = tokens.output(0)
        return super().project(name, tokens, layers)

    def run(self, graph, samples: Iterable[tuple]) -> dict[str, list[np.ndarray]]:
        graph.add_outputs(list(self.inputs.values()))
        compiled = CORE.compile_model(graph, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
        seen = defaultdict(list)
        for sample in samples:
            for name, tokens in zip(self.inputs, compiled(sample).to_tuple()[1:], strict=True):
                seen[name].append(tokens)
        return seen


def ranges(seen):
    joined = ((name, np.concatenate(samples)) for name, samples in seen.items())
    return {name: np.stack([tokens.min(axis=0), tokens.max(axis=0)]) for name, tokens in joined}


def sample_pictures(folders: list[Path], count: int, seed: int) -> list[np.ndarray]:
    files = [
        file for folder in folders for file in random.Random(seed).sample(sorted(folder.iterdir()), count)
    ]
    return [np.asarray(Image.open(file).convert("RGB")) for file in files]


def calibrate_pictures(folders: list[Path]):
    pictures = sample_pictures(folders, PICTURES_PER_FOLDER, seed=0)
    recorder = Recorder()
    samples = ((siglip.picture_input(picture),) for picture in pictures)
    return ranges(recorder.run(graphs.picture_tower(recorder), samples))


def calibrate_text():
    queries = [text.pieces(query) for query in QUERIES.read_text(encoding="utf-8").splitlines()]
    recorder = Recorder()
    not_yet_known = defaultdict(lambda: np.zeros((len(text.IDLE), graphs.WIDTH), np.float32))
    samples = (text.tower_inputs(pieces, skip_idle=False) for pieces in queries)
    seen = recorder.run(graphs.text_tower(recorder, not_yet_known), samples)
    is_short = [text.leaves_idle(pieces) for pieces in queries]
    idle = {
        f"{name}.idle": np.stack(samples)[is_short].mean(axis=0)[text.IDLE]
        for name, samples in seen.items()
        if name.endswith(".attention")
    }
    return ranges(seen) | idle


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    measured = calibrate_pictures(parser.parse_args().folders) | calibrate_text()
    np.savez_compressed(
        graphs.CALIBRATION, **{name: values.astype(np.float16) for name, values in measured.items()}
    )


if __name__ == "__main__":
    main()
