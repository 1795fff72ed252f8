import numpy as np

from search.networks.engine import Network, ov
from search.networks.graphs.layers import constant
from search.networks.graphs.merging import merge


def test_the_closest_tokens_become_their_weighted_mean():
    tokens = ov.opset13.parameter([5, 2], np.float32)
    network = Network(
        ov.Model(list(merge(tokens, constant([3, 1, 1, 2, 2]), removed=2)), [tokens]), urgent=False
    )
    merged, sizes = network(np.array([[8, 0], [0, 8], [8, 1], [-8, 0], [-8, 0]], np.float32))
    np.testing.assert_allclose(merged, [[8, 0.25], [0, 8], [-8, 0]], atol=0.01)
    assert sizes.tolist() == [4, 1, 4]
