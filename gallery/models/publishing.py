"""What the outside world has been told, and may still hold on to."""

from django.db import models


class FormerAddress(models.Model):
    """Where to send a visitor once an item or a term has given way to another of its kind."""

    kind = models.CharField(max_length=20)
    slug = models.CharField(max_length=80)
    successor = models.CharField(max_length=80)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "slug"], name="one_successor")]

    def __str__(self) -> str:
        return f"{self.kind} {self.slug}, now {self.successor}"

    @classmethod
    def leave(cls, kind: str, slug: str, successor: str) -> None:
        cls.objects.update_or_create(kind=kind, slug=slug, defaults={"successor": successor})


class Publication(models.Model):
    """An item that is or was public. The row outlives the item. `gallery.oai.ledger` keeps these."""

    slug = models.CharField(max_length=80, unique=True)
    item_id = models.BigIntegerField(db_index=True)
    changed_at = models.DateTimeField(db_index=True)
    is_withdrawn = models.BooleanField(default=False)
    set_spec = models.TextField(blank=True)
    preview = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return self.slug


class LedgerProgress(models.Model):
    """How far the publications have followed the collection. There is one row."""

    last_change = models.BigIntegerField(default=0)
    embargoes_ended_on = models.DateField(null=True)
    publisher = models.TextField(blank=True)
    """The site's name and address, which are part of every record."""

    def __str__(self) -> str:
        return f"up to change {self.last_change}"
