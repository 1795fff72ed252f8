"""The works that stand for each term. `search.covers` chooses them."""

from django.db import models


class Cover(models.Model):
    """What was true when it was chosen. Whoever shows it checks each work again."""

    kind = models.CharField(max_length=10)
    """"category", "subject" or "creator"."""
    term_id = models.BigIntegerField()
    item_ids = models.JSONField()
    """The most typical work, then others that show the term's range."""
    basis = models.CharField(max_length=16)
    """A digest of what they were chosen from."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "term_id"], name="one_cover")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"cover of {self.kind} {self.term_id}"
