"""Make the visual vocabulary that ships with the portal, from folders of mixed pictures.

    python -m benchmarks.train_vocabulary FOLDER [FOLDER ...]

The shipped one is from about 40 pictures each of Flickr8k, INRIA Holidays, CMP Facade, MSRC, Corel-1k,
KTH-TIPS and MPEG-7, and from no painting. A new vocabulary needs a new version of the keypoints method.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ortho_group
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from gallery import imaging
from search.vision.arrays import unit
from search.vision.keypoints.detection import STORED, sift
from search.vision.keypoints.vocabulary import CENTROIDS, DIMENSIONS, SHIPPED, root_sift

PICTURES_PER_FOLDER, KEYPOINTS_PER_PICTURE = 40, 500
# Halfway to full whitening, which would make too much of the noisy components.
WHITENING = 0.25


def descriptors_in(folder: Path) -> NDArray[np.uint8]:
    files = sorted(folder.iterdir())
    spread = files[:: max(1, len(files) // PICTURES_PER_FOLDER)]
    pictures = (imaging.decode(file, longest=512, max_pixels=10**9) for file in spread)
    return np.concatenate([sift(pixels, STORED)[2][:KEYPOINTS_PER_PICTURE] for pixels in pictures])


def train(descriptors: NDArray[np.uint8]) -> dict[str, NDArray[np.float16]]:
    rooted = root_sift(descriptors)
    pca = PCA(DIMENSIONS, random_state=0).fit(rooted)
    axes = pca.components_.T / pca.explained_variance_**WHITENING
    # Alternate components balance the halves, and a rotation gives each bit of a signature an equal say.
    projection = np.hstack(
        [axes[:, half::2] @ ortho_group.rvs(DIMENSIONS // 2, random_state=half) for half in (0, 1)]
    )
    halves = np.hsplit(unit((rooted - pca.mean_) @ projection), 2)
    clusterings = [KMeans(CENTROIDS, max_iter=25, random_state=0).fit(half) for half in halves]
    nearest = np.hstack([clusters.cluster_centers_[clusters.labels_] for clusters in clusterings])
    arrays = {
        "mean": pca.mean_,
        "projection": projection,
        "centroids": np.stack([clusters.cluster_centers_ for clusters in clusterings]),
        "deviation": np.abs(np.hstack(halves) - nearest).mean(axis=0),
    }
    return {name: array.astype(np.float16) for name, array in arrays.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    found = np.concatenate([descriptors_in(folder) for folder in parser.parse_args().folders])
    np.savez(SHIPPED, allow_pickle=False, **train(found))
    print(f"Wrote {SHIPPED.name} from {len(found):,} keypoints.")
