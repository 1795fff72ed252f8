"""Compare SigLIP's tuned towers with the plain float32 ones: processor time, and cosine between vectors.

python -m benchmarks.networks QUERIES.txt PICTURE_FOLDER...
"""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.calibrate import sample_pictures
from search.networks import siglip, text
from search.networks.engine import CORE, Network
from search.networks.graphs import siglip as graphs
from search.networks.graphs.arithmetic import Arithmetic
from search.vision.arrays import unit

PICTURES_PER_FOLDER = 8


def run(network, samples):
    """Return the vectors, and the median processor time in milliseconds."""
    vectors, seconds = [], []
    for sample in samples:
        start = time.process_time()
        vectors.append(network(*sample)[0][0])
        seconds.append(time.process_time() - start)
    return unit(np.stack(vectors)), np.median(seconds) * 1000


def compare(tower, plain_graph, sets):
    """`sets` gives each name a list of inputs for the plain tower, and one for the tuned towers."""
    plain = CORE.compile_model(
        plain_graph, "CPU", {"INFERENCE_PRECISION_HINT": "f32", "INFERENCE_NUM_THREADS": 1}
    )
    tuned = {name: Network(graphs.build(tower, name == "int8"), urgent=False) for name in ("float", "int8")}
    for name, (plain_samples, tuned_samples) in sets.items():
        truth, milliseconds = run(lambda *sample: plain(sample), plain_samples)
        print(f"{name}\n  plain {milliseconds:5.0f} ms")
        for arithmetic, network in tuned.items():
            vectors, milliseconds = run(network, tuned_samples)
            near = (vectors * truth).sum(axis=1)
            print(
                f"  {arithmetic:5} {milliseconds:5.0f} ms, cosine {near.mean():.3f}, lowest {near.min():.3f}"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("queries", type=Path, help="one a line")
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()

    sets = {}
    for folder in arguments.folders:
        pictures = sample_pictures([folder], PICTURES_PER_FOLDER, seed=1)
        samples = [(siglip.picture_input(picture),) for picture in pictures]
        sets[folder] = (samples, samples)
    compare("picture", graphs.picture_tower(Arithmetic(), merges=(0,) * len(graphs.MERGES)), sets)

    queries = [text.pieces(query) for query in arguments.queries.read_text(encoding="utf-8").splitlines()]
    whole = [text.tower_inputs(pieces, skip_idle=False) for pieces in queries]
    shortened = [text.tower_inputs(pieces, text.leaves_idle(pieces)) for pieces in queries]
    compare("text", graphs.build("text", in_int8=False), {arguments.queries: (whole, shortened)})


if __name__ == "__main__":
    main()
