"""How far suggesting has got, and what has been learned from the captions."""

from django.db import models

from gallery.models import Item


class Considered(models.Model):
    """The picture and the suggester that an item's suggestions come from, even if there are none."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="+")
    picture_id = models.BigIntegerField()
    version = models.CharField(max_length=100)

    def __str__(self) -> str:
        return f"item {self.item_id} by {self.version}"


class CaptionStudy(models.Model):
    """The caption annotators compared, and the chosen one's model. There is at most one row."""

    is_wanted = models.BooleanField(default=False)
    made_at = models.DateTimeField(null=True)
    basis = models.CharField(max_length=100, blank=True)
    """A digest of the examples that it learned from."""
    examples = models.PositiveIntegerField(default=0)
    scores = models.JSONField(default=list)
    """Best first: {"title", "precision", "recall", "f1"}. Empty if there was too little to learn from."""
    annotator = models.CharField(max_length=20, blank=True)
    arrays = models.BinaryField(default=b"")
    """That annotator's model, as an .npz file without pickles."""

    def __str__(self) -> str:
        return f"study of {self.examples} captions"

    @classmethod
    def get(cls) -> "CaptionStudy":
        return cls.objects.defer("arrays").first() or cls(pk=1)

    @classmethod
    def ask(cls) -> None:
        cls.objects.update_or_create(pk=1, defaults={"is_wanted": True})
