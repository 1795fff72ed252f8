import pytest
from django.urls import reverse

from gallery.accounts.roles import Role
from search.describing.choices import switch_on
from search.describing.offers import OFFERS
from search.evaluation import runs
from search.evaluation.models import Evaluation
from search.worker import Worker
from tests.gallery.accounts.staff import signed_in
from tests.search.evaluation.made import add_tints

FORM = {"groups": ["all-default", "chosen"], "measures": "usual", "pictures": 100}


@pytest.fixture
def curator(home, no_models):
    return signed_in(Role.CURATOR)


@pytest.fixture
def waiting(scans, no_models):
    add_tints(scans, each=2).store()
    return Evaluation.objects.create(methods=["colour"], most_pictures=100)


def start(client, **changes):
    return client.post(reverse("admin:start-evaluation"), FORM | changes, follow=True)


def test_the_worker_runs_what_a_curator_starts(curator, scans):
    add_tints(scans, each=2).store()
    switch_on(OFFERS["colour-moments"], "city-block")
    page = start(curator)
    assert "Waiting for its turn" in page.text
    worker = Worker()
    while worker.take_turn():
        pass

    page = curator.get(page.request["PATH_INFO"])
    assert sorted(row[:3] for row in page.context["rows"]) == [
        ["colour", "", "1.000"],
        ["colour-moments", "city-block", "1.000"],
    ]
    assert page.text.count("<polyline") == 4
    assert "siglip2-base-patch16-224 is missing" in page.text
    assert "mAP 1.000" in curator.get(reverse("admin:search_evaluation_changelist")).text
    table = curator.get(reverse("admin:evaluation-table", args=[Evaluation.objects.get().pk, "by-class.csv"]))
    assert "green,1.000,1.000" in table.text


def test_an_evaluation_that_cannot_work_is_refused_at_once(curator):
    assert "Give more items a category" in start(curator).text
    assert "No method is switched on" in start(curator, groups=["chosen"]).text
    assert "less than or equal to 10000" in start(curator, pictures=10**6).text
    assert not Evaluation.objects.exists()


def test_urgent_work_goes_first_and_starts_no_second_run(waiting):
    nested = []

    def urgent_work():
        nested.append((Evaluation.objects.get().outcome, runs.run_next()))
        return len(nested) < 2

    assert runs.run_next(urgent_work)
    assert nested[:2] == [(None, False)] * 2
    assert Evaluation.objects.get().outcome["pictures"] == 6
    assert not runs.run_next()


def test_deleting_an_evaluation_stops_it(curator, waiting):
    def delete():
        curator.post(reverse("admin:delete-evaluation", args=[waiting.pk]))
        return False

    assert runs.run_next(delete)
    assert not Evaluation.objects.exists()


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"starts": runs.MOST_STARTS}, "interrupted too often"),
        ({"methods": ["dino"]}, "model that is missing"),
    ],
)
def test_a_failure_is_shown_and_not_tried_again(curator, waiting, state, message):
    Evaluation.objects.update(**state)
    assert [runs.run_next(), runs.run_next()] == [True, False]
    assert message in curator.get(reverse("admin:evaluation", args=[waiting.pk])).text


def test_a_labeller_may_do_none_of_it(waiting):
    labeller = signed_in(Role.LABELLER)
    answers = [
        start(labeller),
        labeller.get(reverse("admin:search_evaluation_changelist")),
        labeller.get(reverse("admin:evaluation", args=[waiting.pk])),
        labeller.get(reverse("admin:evaluation-table", args=[waiting.pk, "by-class.csv"])),
        labeller.post(reverse("admin:delete-evaluation", args=[waiting.pk])),
    ]
    assert [answer.status_code for answer in answers] == [403] * 5
