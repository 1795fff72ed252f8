import numpy as np

from search.vision.convolutional import pooled


def stages(seed):
    chance = np.random.default_rng(seed)
    return [
        chance.random(shape, np.float32) * chance.random((shape[0], 1, 1), np.float32)
        for shape in ((4, 8, 8), (6, 4, 4))
    ]


def test_where_a_filter_answers_does_not_matter_but_which_one_does():
    moved = [np.roll(maps, 3, axis=2) for maps in stages(1)]
    np.testing.assert_allclose(pooled(moved), pooled(stages(1)), atol=1e-6)
    assert np.linalg.norm(pooled(stages(2)) - pooled(stages(1))) > 0.1


def test_each_stage_weighs_the_same_however_loud_it_is():
    first, second = stages(1)
    vector = pooled([1000 * first, second])
    np.testing.assert_allclose([np.linalg.norm(vector[:4]), np.linalg.norm(vector[4:])], 0.5**0.5, rtol=1e-5)
