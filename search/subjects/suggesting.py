"""Keeps the suggestions level with the collection. Imports and the worker both run this."""

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from gallery.mirrors.journal import CHANGES, Mark
from gallery.models import Item, Subject, Suggestion, SuggestionPolicy, Tagging, Verdict
from gallery.trees import tree_of
from search.indexes.files import descriptions_of
from search.models import Description
from search.subjects import built_in, captions
from search.subjects.filing import tidy_subjects
from search.subjects.models import Considered
from search.subjects.suggester import Suggester

ITEMS_PER_TURN = 500


class Suggesting:
    """Looks through the whole collection once, and after that only at what has changed or been described."""

    def __init__(self) -> None:
        self._due: list[int] = []
        self._basis: object = None
        self._mark: Mark = []
        self._last_description = 0

    def suggest_some(self) -> bool:
        """Consider some of the items that are waiting, and tell whether there were any."""
        policy = SuggestionPolicy.get()
        suggester = _suggester(policy)
        basis = suggester and suggester.version, policy.includes_catalogued
        if not self._due or basis != self._basis:
            self._look(policy, suggester, basis)
        if not self._due:
            tidy_subjects()
            return False
        with transaction.atomic():
            items = Item.objects.filter(pk__in=self._due[:ITEMS_PER_TURN])
            _withdraw(items.filter(_is_unwanted(policy, suggester)))
            if suggester:
                waiting = items.filter(_is_waiting(policy, suggester))
                _consider(dict(waiting.values_list("first_picture", "pk")), suggester)
        del self._due[:ITEMS_PER_TURN]
        return True

    def _look(self, policy: SuggestionPolicy, suggester: Suggester | None, basis: object) -> None:
        mark, last_description = CHANGES.mark(), Description.objects.aggregate(last=Max("pk"))["last"] or 0
        items = Item.objects.all()
        if basis == self._basis and (changed := CHANGES.keys_since(self._mark)) is not None:
            described = Description.objects.filter(pk__gt=self._last_description).values("picture__item")
            items = items.filter(Q(pk__in=changed) | Q(pk__in=described))
        is_due = _is_unwanted(policy, suggester) | (_is_waiting(policy, suggester) if suggester else Q())
        self._due = list(items.filter(is_due).order_by("pk").values_list("pk", flat=True))
        self._basis, self._mark, self._last_description = basis, mark, last_description


def suggest_all() -> None:
    suggesting = Suggesting()
    while suggesting.suggest_some():
        pass


def _suggester(policy: SuggestionPolicy) -> Suggester | None:
    if policy.learns_from_captions:
        return captions.suggester(policy.method)
    return built_in.suggester() if policy.method == policy.Method.HIERARCHY else None


def _is_waiting(policy: SuggestionPolicy, suggester: Suggester) -> Q:
    """The first picture speaks for an item: the back of a photograph is not about handwriting."""
    picture = OuterRef("first_picture")
    described = descriptions_of(suggester.reads).filter(picture=picture)
    done = Considered.objects.filter(item=OuterRef("pk"), picture_id=picture, version=suggester.version)
    return Q(~Exists(done), ~policy.passes_over("pk"), Exists(described), binned_at=None)


def _is_unwanted(policy: SuggestionPolicy, suggester: Suggester | None) -> Q:
    """Whether an item was considered, but should now have no suggestions."""
    considered = Q(Exists(Considered.objects.filter(item=OuterRef("pk"))))
    return considered & (Q(first_picture=None) | Q(policy.passes_over("pk"))) if suggester else considered


def _withdraw(items: QuerySet[Item]) -> None:
    item_ids = list(items.values_list("pk", flat=True))
    Suggestion.objects.open().filter(item__in=item_ids).delete()
    Considered.objects.filter(item__in=item_ids).delete()


def _consider(item_of_picture: dict[int, int], suggester: Suggester) -> None:
    if not item_of_picture:
        return
    described = descriptions_of(suggester.reads).filter(picture__in=item_of_picture)
    stored = {item_of_picture[pk]: bytes(data) for pk, data in described.values_list("picture", "data")}
    settled = _settled(list(stored))
    new = [
        Suggestion(item_id=item_id, subject_id=subject_id, confidence=confidence)
        for item_id, guesses in zip(stored, suggester.guess(list(stored.values())), strict=True)
        for subject_id, confidence in guesses.items()
        if (item_id, subject_id) not in settled
    ]
    Suggestion.objects.open().filter(item__in=stored).delete()
    Suggestion.objects.bulk_create(new)
    Considered.objects.filter(item__in=stored).delete()
    Considered.objects.bulk_create(
        Considered(item_id=item_id, picture_id=picture_id, version=suggester.version)
        for picture_id, item_id in item_of_picture.items()
    )


def _settled(item_ids: list[int]) -> set[tuple[int, int]]:
    """Each item with the subjects that a curator has judged, that it has already, or that lie above those."""
    tree = tree_of(Subject)
    judged = Suggestion.objects.filter(item__in=item_ids).exclude(verdict=Verdict.OPEN)
    own = Tagging.objects.filter(item__in=item_ids).values_list("item", "subject")
    implied = {(item_id, node.id) for item_id, subject_id in own for node in tree.lineage(subject_id)}
    return implied | set(judged.values_list("item", "subject"))
