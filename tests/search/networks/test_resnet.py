import numpy as np

from search.networks import resnet
from tests.search.networks.samples import pictures, reference


def test_the_four_stages_match_the_published_model():
    stages = resnet.feature_maps(pictures()["cat"])
    assert [maps.shape for maps in stages] == [(64, 56, 56), (128, 28, 28), (256, 14, 14), (512, 7, 7)]
    channel_means = np.concatenate([maps.mean(axis=(1, 2)) for maps in stages])
    assert np.linalg.norm(channel_means - reference("resnet")) < 0.02 * np.linalg.norm(channel_means)
