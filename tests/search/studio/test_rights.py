from django.test import Client
from django.urls import reverse

from search.patterns.labelling import token_of
from search.patterns.models import Rejection, Source
from search.studio import urls
from tests.search.studio.doing import BOX, OTHER_BOX, act, given, guessed, label, shown, stored


def every_url(picture, pattern):
    ids = {"picture_id": picture.pk, "pattern_id": pattern.pk}
    return {
        route.name: reverse(f"admin:{route.name}", kwargs={key: ids[key] for key in route.pattern.converters})
        for route in [*urls.teaching(), *urls.training()]
    }


def test_a_visitor_is_sent_to_sign_in(client, picture, roof):
    for url in every_url(picture, roof).values():
        assert client.get(url).url.startswith("/admin/login/"), url


def test_a_labeller_gets_neither_private_pictures_nor_the_curators_pages(labeller, secret, roof):
    given(secret, roof)
    guessed(secret, roof, OTHER_BOX)
    responses = {name: labeller.get(url) for name, url in every_url(secret, roof).items()}
    assert {name: response.status_code for name, response in responses.items()} == {
        **dict.fromkeys(["choose-pictures", "review", "learning-progress"], 200),
        **dict.fromkeys(["studio", "studio-labels", "studio-proposals"], 404),
        **dict.fromkeys(["exchange-labels", "download-labels", "search_training_changelist"], 403),
    }
    for response in responses.values():
        assert "Secret" not in response.text
        assert secret.original_id[:8] not in response.text
    assert responses["choose-pictures"].context["patterns"] == [(roof, 0, 0)]
    for page in ("change", "delete"):
        assert labeller.get(reverse(f"admin:search_pattern_{page}", args=[roof.pk])).status_code == 403


def test_a_labeller_cannot_change_the_labels_of_a_private_picture(labeller, picture, secret, roof):
    key, token = str(given(secret, roof).pk), token_of(guessed(secret, roof, OTHER_BOX))
    assert label(labeller, secret, "door").status_code == 404
    act(labeller, picture, "remove", key=key)
    act(labeller, picture, "accept", keys=[token])
    labeller.post(reverse("admin:review", args=[roof.pk]), {"suggestion": token, "rest": "reject"})
    assert (stored(), stored(Source.MODEL)) == ([("roof", BOX)], [("roof", OTHER_BOX)])
    assert not Rejection.objects.exists()


def test_a_trail_skips_what_a_labeller_may_not_see(labeller, picture, secret):
    page = labeller.get(reverse("admin:studio", args=[picture.pk]), {"among": f"{picture.pk}.{secret.pk}.x"})
    assert (page.context["steps"].next, page.context["steps"].place) == (None, (1, 1))


def test_held_back_labels_reach_only_curators(curator, labeller, picture, roof):
    guessed(picture, roof)
    roof.is_held_back = True
    roof.save()
    assert (len(shown(curator, picture)), shown(labeller, picture)) == (1, [])


def test_another_site_cannot_label(labeller, picture):
    elsewhere = Client(enforce_csrf_checks=True)
    elsewhere.cookies = labeller.cookies
    assert (label(elsewhere, picture, "roof").status_code, stored()) == (403, [])
