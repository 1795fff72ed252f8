"""Make the text vectors of the subject hierarchy that ships with the portal.

    python -m benchmarks.embed_subjects

Run it after changing search/subjects/hierarchy.txt or SigLIP's revision.
"""

import numpy as np

from search.networks import siglip
from search.subjects.hierarchy import VECTORS, entries, fingerprint

if __name__ == "__main__":
    vectors = np.array([siglip.embed_text(entry.prompt) for entry in entries()], np.float16)
    np.savez_compressed(VECTORS, allow_pickle=False, vectors=vectors, fingerprint=fingerprint())
    print(f"Wrote {VECTORS.name} with {len(vectors)} vectors.")
