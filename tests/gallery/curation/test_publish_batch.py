from gallery.audience import Audience
from gallery.history import edit_all
from gallery.models import Item, Visibility
from gallery.recycling import move_to_bin
from tests.gallery.curation.doing import picture, upload


def publish(batch):
    return f"/admin/gallery/batch/{batch.pk}/publish/"


def public():
    return [str(item) for item in Item.objects.visible_to(Audience.VISITOR)]


def test_one_click_publishes_the_batchs_drafts_and_nothing_withdrawn(curator):
    upload(curator, picture("other.png", 9))
    batch = upload(curator, *(picture(f"{name}.png", seed) for seed, name in enumerate("abcd")))
    _, private, binned, withdrawn = batch.items.order_by("pk")
    edit_all([private], None, visibility=Visibility.PRIVATE)
    move_to_bin([binned], None)
    edit_all([withdrawn], None, visibility=Visibility.PUBLIC)
    edit_all([withdrawn], None, visibility=Visibility.DRAFT)
    curator.post(publish(batch))
    assert public() == ["a"]


def test_a_withdrawn_file_under_another_name_is_left_out(curator):
    edit_all(upload(curator, picture("a.png")).items.all(), None, visibility=Visibility.PRIVATE)
    curator.post(publish(upload(curator, picture("copy of a.png"), picture("b.png", 1))))
    assert public() == ["b"]


def test_it_takes_a_curator_and_a_post(curator, labeller):
    batch = upload(curator, picture("a.png"))
    assert (curator.get(publish(batch)).status_code, labeller.post(publish(batch)).status_code) == (405, 403)
    assert labeller.get(f"/admin/gallery/batch/{batch.pk}/").status_code == 403
    assert public() == []
