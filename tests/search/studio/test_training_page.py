import pytest

from search.patterns.models import Library, Training
from tests.search.studio.doing import BOX

PAGE = "/admin/search/training/"
RULE = "If area is large then roof with 0.8."


@pytest.fixture
def training(picture, roof):
    training = Training.objects.create(
        is_thorough=True,
        classifier="knn",
        comparison=[
            {"classifier": "knn", "f1": 0.91, "seconds": 0.1},
            {"classifier": "logistic", "f1": 0.72, "seconds": 0.2},
        ],
        classes=[{"pattern": 0, "name": "something else", "f1": 0.9}, {"pattern": roof.pk, "name": "roof"}],
        confusion=[[9, 1], [0, 4]],
        mistakes=[{"picture": pk, "box": BOX, "truth": 0, "guess": 1} for pk in (picture.pk, 999)],
        rules=RULE,
        tree="If area > 0.2 then roof (90%).",
    )
    Library.objects.update(training=training)
    return training


def test_it_shows_the_comparison_the_mistakes_and_the_rules(curator, training, picture):
    page = curator.get(PAGE)
    assert [contender.f1 for contender in page.context["contenders"][:3]] == [0.91, 0.72, None]
    assert [cells for _, cells in page.context["confusion"]] == [[(9, 4), (1, 1)], [(0, 0), (4, 4)]]
    assert [(crop.picture, *names) for crop, *names in page.context["mistakes"]] == [
        (picture, "something else", "roof")
    ]
    assert RULE in page.text
    assert "<li>If area &gt; 0.2 then roof (90%).</li>" in page.text


def test_a_curator_picks_a_classifier_or_leaves_it_to_the_scores(curator, training):
    curator.post(PAGE, {"classifier": "logistic"})
    assert "no classifier named" in curator.post(PAGE, {"classifier": "oracle"}).text
    assert Library.get().picked_classifier == "logistic"
    curator.post(PAGE, {"classifier": ""})
    assert Library.get().picked_classifier == ""


def test_a_faulty_rule_is_pointed_out_and_the_text_is_kept(curator, training):
    faulty = f"{RULE}\r\nIf aera is small then roof."
    page = curator.post(PAGE, {"rules": faulty})
    assert "Line 2" in page.text
    assert "Did you mean “area”?" in page.text
    assert (faulty in page.text, Library.get().curator_rules) == (True, "")


def test_rules_are_the_curators_until_she_resets_them(curator, training):
    own = "If lightness is not large then roof."
    assert own in curator.post(PAGE, {"rules": own}, follow=True).text
    assert RULE in curator.post(PAGE, {"rules": own, "forget_rules": ""}, follow=True).text


def test_rules_that_name_a_renamed_pattern_are_flagged(curator, training, roof):
    assert "the learned rules serve" not in curator.post(PAGE, {"rules": RULE}, follow=True).text
    roof.name = "gable"
    roof.save()
    assert "found “roof”" in curator.get(PAGE).text


def test_an_earlier_training_can_be_read_and_rolled_back_to(curator, training):
    Library.objects.update(training=Training.objects.create(classifier="logistic"))
    assert "not the training in use" in curator.get(PAGE, {"training": training.pk}).text
    curator.post(PAGE, {"roll_back": training.pk})
    assert Library.get().training == training
