from hypothesis import given, settings
from hypothesis import strategies as st

from search.words.syntax import parse, tokens

seeded = settings(derandomize=True, deadline=None, max_examples=200)
WORDS = st.lists(st.text("bcdfghkåé", min_size=3, max_size=6), min_size=1, max_size=4, unique_by=tokens)


def test_phrases_exclusions_and_hyphens():
    wording = parse('the Saint-Denis “old mill” -boat -"at night" 1850 - 1860')
    assert [term.phrase for term in wording.terms] == [
        ("saint", "denis"),
        ("old", "mill"),
        ("1850",),
        ("1860",),
    ]
    assert [term.phrase for term in wording.excluded] == [("boat",), ("at", "night")]
    assert wording.sentence == "the Saint-Denis old mill 1850 - 1860"


def test_small_words_count_when_there_is_nothing_else():
    assert [term.phrase for term in parse("The").terms] == [("the",)]


@seeded
@given(st.text())
def test_any_text_gives_tokens_that_cannot_be_operators(text):
    wording = parse(text)
    for term in wording.terms + wording.excluded:
        assert term.phrase
        assert not any(char.isascii() and not char.isalnum() for char in "".join(term.phrase))


@seeded
@given(WORDS, st.sampled_from([" ", "  ", "\t", "\u00a0"]))
def test_case_and_spacing_change_nothing(words, space):
    assert [term.phrase for term in parse(space.join(words).upper()).terms] == [
        tokens(word) for word in words
    ]
