from playwright.sync_api import expect

from gallery.accounts.first_curator import invitation_path
from gallery.accounts.roles import Role
from gallery.models import Creator, Item
from tests.gallery.accounts.staff import PASSWORD, signed_in
from tests.pictures import blotches, encoded

DROP = """(bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.png"));
  dataTransfer.items.add(new File([new Uint8Array(1_000_001)], "huge.tif"));
  document.getElementById("upload").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_from_the_first_account_to_a_published_and_catalogued_collection(page, scans, no_models, settings):
    settings.MAX_UPLOAD_BYTES = 10**6
    scans.describe(
        {"file": "mill.png", "title": "The mill", "creator": "Ann Berg; Carl Dahl", "Stuff": "Ink"}
    )
    for name in ("notes.jpg", "Thumbs.db"):
        (scans.folder / name).write_text("words")

    page.goto(invitation_path())
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password:").fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()

    page.get_by_role("link", name="Upload pictures").click()
    page.wait_for_load_state()
    page.get_by_label("Choose a folder").set_input_files(scans.folder)
    page.evaluate(DROP, list(encoded(blotches(1), "PNG")))
    expect(page.get_by_role("status")).to_have_text("2 added, 2 skipped")
    expect(page.get_by_role("listitem").filter(has_text="notes.jpg")).to_contain_text("not a picture")
    expect(page.get_by_role("listitem").filter(has_text="huge.tif")).to_contain_text("limit of 1 MB")
    page.get_by_role("button", name="Publish 2 drafts").click()
    expect(page.get_by_text("Published: 2 items.")).to_be_visible()

    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Import a catalogue").click()
    page.get_by_label("File:").set_input_files(scans.catalogue)
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("Stuff").select_option("medium")
    page.get_by_role("button", name="See what would change").click()
    expect(page.get_by_role("row", name="Medium")).to_contain_text("Ink")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Finished")).to_be_visible()

    page.get_by_role("link", name="Items", exact=True).click()
    page.get_by_role("link", name="The mill").click()
    Creator.objects.create(name="Eva Falk")
    page.locator(".field-creator_list").get_by_role("searchbox").press_sequentially("falk")
    page.get_by_role("option", name="Eva Falk").click()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Add another creator").click()
    popup.value.get_by_label("Name").fill("Bo Ek")
    popup.value.get_by_role("button", name="Save").click()
    expect(page.get_by_role("listitem", name="Bo Ek")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("row", name="The mill")).to_contain_text("Ann Berg; Carl Dahl; Eva Falk; Bo Ek")
    assert Item.objects.get(title="The mill").edited_fields == ["creators", "visibility"]


def test_uploading_works_without_javascript(plain_page, scans, no_models):
    signed_in(Role.CURATOR)
    plain_page.goto("/admin/gallery/batch/upload/")
    plain_page.get_by_label("Username").fill("curator")
    plain_page.get_by_label("Password").fill(PASSWORD)
    plain_page.get_by_role("button", name="Log in").click()
    plain_page.get_by_label("Choose files").set_input_files(
        list(scans.add("a.png", "b.png").folder.iterdir())
    )
    plain_page.get_by_role("button", name="Upload", exact=True).click()
    expect(plain_page.get_by_role("button", name="Publish 2 drafts")).to_be_visible()
