"""Every kind of page in the admin, with content and with errors, in both themes and in a narrow window."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from gallery import history, recycling
from gallery.accounts.first_curator import invitation_path
from gallery.accounts.roles import Role
from gallery.models import Batch, Item, Job, Picture, Subject, Suggestion
from search.describing.choices import switch_on
from search.describing.offers import OFFERS
from search.evaluation import runs
from search.evaluation.models import Evaluation
from search.patterns.models import Library, Pattern, Training
from search.samework.models import LikelyDuplicate
from tests.browser.axe import reflows, violations_in_both_themes
from tests.gallery.accounts.staff import signed_in
from tests.search.evaluation.made import add_tints
from tests.search.studio.doing import BOX, OTHER_BOX, given, guessed

FOCUS_IS_IN_SIGHT = """() => {
  const control = document.activeElement;
  const { x, y, width, height } = control.getClientRects()[0];
  const topmost = document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 10));
  return (control.closest("label, .select2") ?? control).contains(topmost);
}"""


@pytest.fixture
def check(page):
    """Checks the page at an address, or the one that is open. All findings are told at the end."""
    findings = []

    def checked(address=None):
        if address:
            assert page.goto(address).ok
        page.wait_for_load_state()
        found = violations_in_both_themes(page) + ([] if reflows(page) else ["it scrolls sideways"])
        findings.extend(f"{page.url}: {finding}" for finding in found)

    yield checked
    assert not findings, "\n".join(findings)


@pytest.fixture
def administrator(page, live_server, no_models):
    client = signed_in(Role.ADMINISTRATOR)
    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    return client


@pytest.fixture
def items(scans, administrator):
    record = {"creator": "Ann Berg; Carl Dahl", "subjects": "Mills", "category": "Views", "Shelf": "B2"}
    scans.describe(
        *({"file": f"{title}.png", "title": title, "date": "1887", **record} for title in ("Mill", "Quay")),
        {"file": "Secret.png", "title": "Secret", "date": "his blue period", "public": "no"},
        {"title": "Lost"},
    )
    (scans.folder / "notes.jpg").write_text("words")
    scans.store()
    return list(Item.objects.order_by("pk"))


def admin(name, *arguments):
    return reverse(f"admin:{name}", args=arguments)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def test_signing_in(page, check, settings):
    page.goto(invitation_path())
    for label, text in {"Username": "ada", "Password:": "one", "Password confirmation": "two"}.items():
        page.get_by_label(label).fill(text)
    press(page, "Create the account")
    check()

    settings.AXES_FAILURE_LIMIT = 2
    page.goto(admin("login"))
    for outcome in ("Please enter the correct", "Too many attempts"):
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password").fill("wrong")
        press(page, "Log in")
        expect(page.get_by_text(outcome)).to_be_visible()
        check()


def test_the_front_page_accounts_and_settings(page, check, items, administrator):
    page.goto(admin("index"))
    expect(page.get_by_text("Counting…")).to_have_count(0)
    check()
    check(admin("app_list", "gallery"))
    check(admin("auth_user_changelist"))
    check(admin("auth_user_change", administrator.user.pk))
    check(admin("auth_user_password_change", administrator.user.pk))
    for name, button in {"auth_user_add": "Save", "password_change": "Change my password"}.items():
        page.goto(admin(name))
        page.evaluate("for (const form of document.forms) form.noValidate = true")
        press(page, button)
        check()

    page.goto(admin("gallery_site_changelist"))
    page.locator("#id_accent").fill("no colour")
    press(page, "Save")
    check()
    page.goto(admin("gallery_apitoken_changelist"))
    page.locator("#id_name").fill("Scanner")
    press(page, "Make a token")
    check()
    press(page, "Log out")
    check()


def test_items_and_terms(page, check, items):
    mill, quay, secret, _ = items
    history.edit_all([mill], None, title="The mill")
    recycling.move_to_bin([secret], None)
    subject = Subject.objects.get()
    Suggestion.objects.create(item=items[-1], subject=subject, confidence=0.8)
    corners = [[0, 0], [1, 0], [1, 1]]
    LikelyDuplicate.objects.create(first=mill.first_picture, second=quay.first_picture, first_outline=corners)

    check(admin("gallery_item_changelist") + "?o=2.-5&visibility__exact=public&q=berg")
    page.locator("#action-toggle").check()
    page.get_by_label("Action:").select_option("add_subject")
    press(page, "Go")
    page.locator(".select2-selection").click()
    expect(page.get_by_role("option", name="Mills")).to_be_visible()
    check()

    page.goto(admin("gallery_item_change", mill.pk))
    page.locator("#id_earliest").fill("1999")
    press(page, "Save")
    page.locator(".field-subject_list input").click()
    expect(page.locator(".select2-results").get_by_role("option", name="Mills")).to_be_visible()
    check()
    check(admin("gallery_item_history", mill.pk))
    for kind in ("gallery_binneditem", "gallery_extrafield", "gallery_suggestion", "search_likelyduplicate"):
        check(admin(f"{kind}_changelist"))
    for view in ("change", "delete", "history"):
        check(admin(f"gallery_subject_{view}", subject.pk))
    check(admin("gallery_creator_add") + "?_popup=1")


def test_uploads_and_imports(page, check, items, scans, administrator):
    check(admin("gallery_batch_changelist"))
    check(admin("gallery_batch_change", Batch.objects.get().pk))
    page.goto(admin("upload"))
    page.get_by_label("Choose files").set_input_files(
        [scans.add("new.png").folder / "new.png", scans.folder / "notes.jpg"]
    )
    expect(page.get_by_role("status")).to_have_text("1 added, 1 skipped")
    check()

    page.goto(admin("import-catalogue"))
    page.get_by_label("File:").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"<a/>"})
    press(page, "Continue")
    check()
    table = SimpleUploadedFile("a.csv", b"file,title,date\nMill.png,The mill,some time\n,Barn,1890\n")
    administrator.post(admin("import-catalogue"), {"file": table})
    check(admin("catalogue-columns", Job.objects.get().pk))
    press(page, "See what would change")
    check()


def test_methods_and_evaluations(check, scans, administrator):
    add_tints(scans, each=2).store()
    switch_on(OFFERS["colour-moments"], "city-block")
    done, waiting = (Evaluation.objects.create(methods=["colour"], most_pictures=100) for _ in range(2))
    runs.run_next(urgent_work=lambda: False)
    for kind in ("search_methodchoice", "search_evaluation", "gallery_suggestionpolicy"):
        check(admin(f"{kind}_changelist"))
    for evaluation in (done, waiting):
        check(admin("evaluation", evaluation.pk))


def test_teaching(page, check, items):
    check(admin("search_pattern_changelist"))
    picture, roof = Picture.objects.earliest("pk"), Pattern.named("roof")
    given(picture, roof)
    guessed(picture, roof, OTHER_BOX)
    training = Training.objects.create(
        is_thorough=True,
        classifier="knn",
        comparison=[{"classifier": "knn", "f1": 0.91, "seconds": 0.1}],
        classes=[{"pattern": 0, "name": "something else", "f1": 0.9}, {"pattern": roof.pk, "name": "roof"}],
        confusion=[[9, 1], [0, 4]],
        mistakes=[{"picture": picture.pk, "box": BOX, "truth": 0, "guess": 1}],
    )
    Library.objects.update(training=training)

    for name in ("choose-pictures", "search_pattern_changelist", "exchange-labels"):
        check(admin(name))
    for name in ("review", "search_pattern_change"):
        check(admin(name, roof.pk))
    page.goto(admin("search_training_changelist"))
    page.get_by_label("Fuzzy rules").last.fill("If aera is small then roof.")
    press(page, "Save the rules")
    check()
    page.goto(admin("studio", picture.pk))
    page.keyboard.type("wro")
    expect(page.get_by_role("option", name="roof")).to_be_visible()
    check()


def test_creators_are_put_in_order_by_keyboard(page, items):
    page.goto(admin("gallery_item_change", items[0].pk))
    page.get_by_role("button", name="Remove “Ann Berg”").press("Enter")
    page.keyboard.type("berg")
    expect(page.locator(".select2-results__option--highlighted")).to_have_text("Ann Berg")
    page.keyboard.press("Enter")
    press(page, "Save")
    expect(page.get_by_role("row", name="Mill")).to_contain_text("Carl Dahl; Ann Berg")


def test_the_front_page_tells_when_work_ends_and_keeps_the_focus(page, administrator, home):
    for name in ("a.csv", "b.csv"):
        administrator.post(admin("import-catalogue"), {"file": SimpleUploadedFile(name, b"title\nMill\n")})
    page.clock.install()
    page.goto(admin("index"))
    page.get_by_role("link", name="b.csv").focus()
    administrator.post(admin("discard-catalogue", Job.objects.get(name="a.csv").pk))
    page.clock.run_for(60_000)
    expect(page.get_by_role("status")).to_have_text(re.compile(r"^b.csv"))
    expect(page.get_by_role("link", name="b.csv")).to_be_focused()


def test_no_bar_hides_the_control_that_has_the_focus(page, items):
    roof = Pattern.named("roof")
    for column in range(16):
        guessed(items[0].first_picture, roof, (column / 16, 0.4, 0.05, 0.1))
    page.set_viewport_size({"width": 1100, "height": 400})
    for address, key, start in (
        (admin("gallery_item_change", items[0].pk), "Tab", page.get_by_label("Title")),
        (admin("review", roof.pk), "Shift+Tab", page.get_by_label("Wrong").last),
    ):
        page.goto(address)
        start.focus()
        for _ in range(30):
            page.keyboard.press(key)
            assert page.evaluate(FOCUS_IS_IN_SIGHT), page.evaluate("document.activeElement.outerHTML")
