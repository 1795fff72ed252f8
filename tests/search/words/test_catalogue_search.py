import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gallery.audience import Audience
from gallery.collection import collection_for
from gallery.models import Creator, ExtraField, Item, Subject, SubjectLabel
from search.words.suggestions import suggest
from tests.search.asking import ask, firm, found

COLUMNS = ("inventory number", "title", "artist", "subjects", "description", "donor")
ROWS = [
    ("NM 1", "Ships in a Storm off Göteborg", "Søren Bjørn", "Travel > Ships", "", "Quimby"),
    ("NM 10", "Storm", "Ada Lund", "Weather", "Painted after NM 1.", ""),
    ("NM 100", "The Old Mill", "Ada Lund", "", "A storm is coming, and a ship seeks the harbour.", ""),
    ("1979.4", "Mill, old", "", "", "", ""),
    ("X 1", 'Study -"Hands" (AND NOT feet*)', "", "", "", ""),
    ("X 2", "神奈川沖浪裏", "", "", "", ""),
    ("X 3", "Straße am Waldesrand", "", "", "", ""),
]


@pytest.fixture(autouse=True)
def _catalogue(scans, no_models):
    scans.describe(*(dict(zip(COLUMNS, row, strict=True)) for row in ROWS)).store()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("GOTEBORG", ["nm-1"]),
        ("soren bjorn", ["nm-1"]),
        ("strasse", ["x-3"]),
        ("storm", ["nm-10", "nm-1", "nm-100"]),
        ("a ship in the storm", ["nm-1", "nm-100"]),
        ("storm -lund", ["nm-1"]),
        ('"old mill"', ["nm-100"]),
        ('mill -"old mill"', ["1979-4"]),
        ("travel", ["nm-1"]),
        ("奈川", ["x-2"]),
        ("harbuor", ["nm-100"]),
        ("waldesrnadd", ["x-3"]),
        ('"harbuor"', []),
    ],
)
def test_what_matches(words, expected):
    assert firm(q=words) == expected


@pytest.mark.parametrize(
    ("words", "first"),
    [("nm 1", "nm-1"), ("NM10", "nm-10"), ("1979.4", "1979-4"), ("mill old", "1979-4"), (ROWS[4][1], "x-1")],
)
def test_an_exact_title_or_number_comes_first(words, first):
    assert found(q=words)[0] == first


def test_results_say_why_and_corrections_are_announced():
    answer = ask(q="lund harbuor")
    assert answer["results"][0]["why"] == ["Creator: lund", "Description: harbour"]
    assert "“harbour”" in answer["notes"][0]


def test_a_missing_model_is_explained_without_a_path_of_the_server(tmp_path):
    (note,) = ask(q="storm")["notes"]
    assert "LIKENESS_MODELS" in note
    assert str(tmp_path) not in note


def test_exclusions_alone_list_the_rest():
    assert len(firm(q="-storm")) == len(ROWS) - 3


def test_edits_are_found_at_once():
    assert firm(q="vessel") == []
    SubjectLabel.objects.create(subject=Subject.objects.get(name="Travel"), text="vessel")
    Creator.objects.filter(name="Ada Lund").update(name="Ada Ekman")
    Item.objects.filter(slug="x-3").update(title="Lane")
    assert (firm(q="vessel"), firm(q="ekman"), firm(q="lane")) == (["nm-1"], ["nm-10", "nm-100"], ["x-3"])


def test_an_unknown_column_is_searched_only_while_it_is_published():
    for published, expected in ((False, []), (True, ["nm-1"]), (False, [])):
        ExtraField.objects.update(published=published)
        assert found(q="quimby") == expected


def test_suggestions_complete_names_and_titles_but_not_of_sensitive_works():
    def suggested(typed):
        suggestions = suggest(collection_for(Audience.VISITOR), typed)
        return [term.label for term in suggestions.terms], [card.slug for card in suggestions.works]

    assert suggested("bjo") == (["Søren Bjørn"], [])
    assert suggested("sto") == ([], ["nm-10", "nm-1"])
    Item.objects.filter(slug="nm-10").update(notice="Shows a shipwreck.")
    assert suggested("sto") == ([], ["nm-1"])


@settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.lists(st.sampled_from([*"\"'-*^:(){}%\\\0 ", "NEAR", "OR", "title", "storm", "ö", "😀"]), max_size=8)
)
def test_no_text_is_an_error(parts):
    assert ask(q="".join(parts))["total"] <= len(ROWS)
    suggest(collection_for(Audience.VISITOR), "".join(parts))
