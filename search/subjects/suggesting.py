"""Keeps the suggestions level with the collection. Imports and the worker both run this."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from gallery.audience import Audience
from gallery.models import Change, Item, Subject, Suggestion, SuggestionPolicy, Tagging, Verdict
from gallery.trees import tree_of
from search.indexes.files import descriptions_of
from search.subjects import built_in, captions
from search.subjects.filing import tidy_subjects
from search.subjects.models import Considered
from search.subjects.suggester import Suggester

ITEMS_PER_TURN = 500


def suggest_all() -> None:
    while suggest_some():
        pass


def suggest_some() -> bool:
    """Consider some of the items that are waiting, and tell whether there were any."""
    policy = SuggestionPolicy.get()
    suggester = _suggester(policy)
    _withdraw(policy.passed_over() if suggester else Item.objects.all())
    if suggester and _waiting(policy, suggester).exists():
        with transaction.atomic():
            items = _waiting(policy, suggester).values_list("first_picture", "pk")[:ITEMS_PER_TURN]
            _consider(dict(items), suggester)
        return True
    tidy_subjects()
    return False


def _suggester(policy: SuggestionPolicy) -> Suggester | None:
    if policy.learns_from_captions:
        return captions.suggester(policy.method)
    return built_in.suggester() if policy.method == policy.Method.HIERARCHY else None


def _waiting(policy: SuggestionPolicy, suggester: Suggester) -> QuerySet[Item]:
    """The first picture speaks for an item: the back of a photograph is not about handwriting."""
    picture = OuterRef("first_picture")
    described = descriptions_of(suggester.reads).filter(picture=picture)
    done = Considered.objects.filter(item=OuterRef("pk"), picture_id=picture, version=suggester.version)
    items = Item.objects.visible_to(Audience.CURATOR).exclude(pk__in=policy.passed_over())
    return items.filter(~Exists(done), Exists(described))


def _withdraw(items: QuerySet[Item]) -> None:
    """Take back what was suggested for these items, and for those that have lost their pictures."""
    gone = Considered.objects.filter(item__in=items) | Considered.objects.filter(item__first_picture=None)
    if gone.exists():
        with transaction.atomic():
            Suggestion.objects.open().filter(item__in=gone.values("item")).delete()
            gone.delete()
            Change.note()


def _consider(item_of_picture: dict[int, int], suggester: Suggester) -> None:
    described = descriptions_of(suggester.reads).filter(picture__in=item_of_picture)
    stored = {item_of_picture[pk]: bytes(data) for pk, data in described.values_list("picture", "data")}
    settled = _settled(list(stored))
    new = [
        Suggestion(item_id=item_id, subject_id=subject_id, confidence=confidence)
        for item_id, guesses in zip(stored, suggester.guess(list(stored.values())), strict=True)
        for subject_id, confidence in guesses.items()
        if (item_id, subject_id) not in settled
    ]
    dropped, _ = Suggestion.objects.open().filter(item__in=stored).delete()
    Suggestion.objects.bulk_create(new)
    Considered.objects.filter(item__in=stored).delete()
    Considered.objects.bulk_create(
        Considered(item_id=item_id, picture_id=picture_id, version=suggester.version)
        for picture_id, item_id in item_of_picture.items()
    )
    if new or dropped:
        Change.note()


def _settled(item_ids: list[int]) -> set[tuple[int, int]]:
    """Each item with the subjects that a curator has judged, that it has already, or that lie above those."""
    tree = tree_of(Subject)
    judged = Suggestion.objects.filter(item__in=item_ids).exclude(verdict=Verdict.OPEN)
    own = Tagging.objects.filter(item__in=item_ids).values_list("item", "subject")
    implied = {(item_id, node.id) for item_id, subject_id in own for node in tree.lineage(subject_id)}
    return implied | set(judged.values_list("item", "subject"))
