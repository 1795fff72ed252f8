"""Write the vectors of the commonplace phrases, against which `search.networks.commonness` measures pictures.

python -m benchmarks.commonplace
"""

from pathlib import Path

import numpy as np

from search.networks import commonness, siglip

if __name__ == "__main__":
    phrases = Path(__file__).with_name("commonplace_phrases.txt").read_text().splitlines()
    np.save(commonness.PHRASES, np.array([siglip.embed_text(phrase) for phrase in phrases], np.float16))
