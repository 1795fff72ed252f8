from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from search.networks import siglip, text
from search.networks.engine import Network
from search.networks.graphs import siglip as graphs
from tests.search.networks.samples import TEXTS, cosines, pictures, reference

FAITHFUL_PICTURE = 0.98
FAITHFUL_TEXT = 0.99


@pytest.fixture(scope="module")
def picture_vectors():
    with ThreadPoolExecutor(3) as threads:
        return np.stack(list(threads.map(siglip.embed_picture, pictures().values())))


@pytest.fixture(scope="module")
def text_vectors():
    return np.stack([siglip.embed_text(words) for words in TEXTS])


def test_pictures_embedded_side_by_side_match_the_published_model(picture_vectors):
    assert cosines(picture_vectors, reference("pictures")).min() > FAITHFUL_PICTURE


def test_short_long_and_overlong_texts_match_the_published_model(text_vectors):
    assert cosines(text_vectors, reference("texts")).min() > FAITHFUL_TEXT


def test_vectors_are_float32_of_unit_length(picture_vectors, text_vectors):
    for vectors in (picture_vectors, text_vectors):
        assert vectors.dtype == np.float32
        np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)


def test_words_in_any_language_find_their_picture(picture_vectors, text_vectors):
    assert (text_vectors[:3] @ picture_vectors.T).argmax(axis=1).tolist() == [0, 1, 2]


def test_an_urgent_picture_gets_the_same_vector(picture_vectors):
    assert siglip.embed_picture(pictures()["cat"], urgent=True) @ picture_vectors[0] > 0.999


def test_a_single_pixel_whose_tokens_all_look_alike_gets_a_vector():
    assert np.linalg.norm(siglip.embed_picture(np.zeros((1, 1, 3), np.uint8))) == pytest.approx(1)


@pytest.mark.parametrize(
    "pixels", [np.zeros((9, 9), np.uint8), np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8)]
)
def test_other_arrays_are_refused(pixels):
    with pytest.raises(ValueError, match="uint8 pixels"):
        siglip.embed_picture(pixels)


def test_capitals_and_earlier_queries_change_nothing(text_vectors):
    np.testing.assert_array_equal(siglip.embed_text("EN SVART HÄST"), text_vectors[1])


def test_typed_control_tokens_and_broken_unicode_are_only_text():
    *words, end = text.pieces("<eos> <pad> \ud800")
    assert end == text.END
    assert words
    assert not {text.END, text.PADDING} & set(words)


def test_whole_words_are_told_from_typing_mistakes():
    assert siglip.is_word("Portrait")
    assert not siglip.is_word("portriat")


def test_the_int8_picture_tower_is_faithful_whichever_this_processor_uses():
    tower = Network(graphs.build("picture", in_int8=True), urgent=False)
    vectors = [tower(siglip.picture_input(picture))[0][0] for picture in pictures().values()]
    assert cosines(vectors, reference("pictures")).min() > FAITHFUL_PICTURE


def test_the_int8_text_tower_is_faithful_whichever_this_processor_uses():
    tower = Network(graphs.build("text", in_int8=True), urgent=False)
    texts = [text.pieces(words) for words in TEXTS]
    vectors = [tower(*text.tower_inputs(pieces, text.leaves_idle(pieces)))[0][0] for pieces in texts]
    assert cosines(vectors, reference("texts")).mean() > FAITHFUL_TEXT
