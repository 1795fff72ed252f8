from django.urls import reverse

from search.words import index as text_index
from tests.search.studio.doing import given

CHOOSE = "/admin/search/pattern/label/"


def walk(client, url):
    """The titles met by pressing Next until the end, and where that leads."""
    titles = []
    while url:
        context = client.get(url).context
        titles.append(context["picture"].item.title)
        url = context["steps"].next
    return titles, context["steps"].back


def test_next_follows_the_search_as_it_was_and_then_returns_to_it(curator, pictures, roof):
    text_index.catch_up()
    given(pictures["New mill"], roof)
    listing = curator.get(CHOOSE, {"q": "mill", "sort": "title"}).context
    assert [(card.title, count) for card, count in listing["pictures"]] == [
        ("New mill", 1),
        ("Old mill", 0),
        ("Secret mill", 0),
    ]
    first = f"{reverse('admin:studio', args=[pictures['New mill'].pk])}?{listing['trail']}"
    pictures["Old mill"].item.title = "Zoo"
    pictures["Old mill"].item.save()
    assert walk(curator, first) == (["New mill", "Zoo", "Secret mill"], f"{CHOOSE}?q=mill&sort=title")


def test_from_an_items_page_a_labeller_steps_through_the_public_pictures(client, labeller, picture):
    studio = reverse("admin:studio", args=[picture.pk])
    assert studio in labeller.get(picture.item.get_absolute_url()).text
    assert studio not in client.get(picture.item.get_absolute_url()).text
    assert walk(labeller, studio) == (["Old mill", "Harbour", "New mill"], CHOOSE)


def test_the_public_search_leads_to_its_pictures(client, labeller, pictures):
    assert f"{CHOOSE}?sort=title" in labeller.get("/search?sort=title").text
    assert CHOOSE not in client.get("/search?sort=title").text


def test_a_bad_search_names_its_cause(curator):
    response = curator.get(CHOOSE, {"limit": "many"})
    assert (response.status_code, "“limit” is not valid" in response.text) == (400, True)


def test_an_empty_portal_says_what_to_do_next(curator):
    assert "Upload some" in curator.get(CHOOSE).text
    for name in ("admin:search_pattern_changelist", "admin:search_training_changelist"):
        assert "Choose a picture to label" in curator.get(reverse(name)).text
