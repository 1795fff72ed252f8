"""Made-up samples for the classifiers' tests."""

import numpy as np

from search.vision.learning import Samples


def samples_of(vectors, names=None, pictures=None, centres=None, local=None):
    """Samples whose learned vectors and named features are both the given rows."""
    vectors = np.array(vectors, np.float32)
    vectors.setflags(write=False)
    count, width = vectors.shape
    return Samples(
        learned=vectors,
        features=vectors,
        feature_names=tuple(names or (f"x{number + 1}" for number in range(width))),
        centres=np.full((count, 2), 0.5, np.float32) if centres is None else np.float32(centres),
        pictures=np.arange(count) if pictures is None else np.array(pictures),
        local=local,
    )


def blobs(sizes, seed=0, noise=0.15):
    """Classes labelled -1, 4, 9 and so on, each high in its own feature. The last feature is constant."""
    random = np.random.default_rng(seed)
    codes = np.repeat(np.arange(len(sizes)), sizes)
    vectors = np.eye(6)[codes] + random.normal(0, noise, (len(codes), 6))
    vectors[:, -1] = 0.3
    local = tuple(
        np.hstack([random.random((6, 2)), np.eye(6)[code] + random.normal(0, noise, (6, 6))], dtype="f4")
        for code in codes
    )
    return samples_of(vectors, local=local), codes * 5 - 1
