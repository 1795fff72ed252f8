"""Catalogue records, and who may see them."""

from pathlib import PurePosixPath
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery.addresses import address_of
from gallery.audience import Audience
from gallery.catalogue.licences import statement_in
from gallery.models.publishing import FormerAddress
from gallery.models.terms import Category, Creator, Subject
from gallery.text import filing_key, name_key, stable_slug

SMALLEST_CAP = 200


class Visibility(models.TextChoices):
    PUBLIC = "public", _("Public")
    DRAFT = "draft", _("Draft")
    PRIVATE = "private", _("Private")
    EMBARGOED = "embargoed", _("Embargoed")


class ItemQuerySet(models.QuerySet["Item"]):
    def visible_to(self, audience: Audience) -> Self:
        """The one rule for who sees what. Every route goes through it."""
        items = self.filter(binned_at=None)
        if audience is Audience.CURATOR:
            return items
        released = models.Q(visibility=Visibility.EMBARGOED, embargo_until__lte=timezone.localdate())
        return items.filter(models.Q(visibility=Visibility.PUBLIC) | released)

    def numbered(self, identifier: str) -> Self:
        """Those that have this inventory number, or that imports know by it."""
        return self.filter(models.Q(identifier=identifier) | models.Q(import_key=Item.key_for(identifier)))

    def showable(self) -> Self:
        """Those that may stand for others, as a cover or a preview."""
        return self.filter(notice="", first_picture__isnull=False)


def item_url(slug: str) -> str:
    return address_of("item", slug)


def display_title(title: str, file_name: str | None, identifier: str) -> str:
    return title or PurePosixPath(file_name or "").stem or identifier or gettext("Untitled")


class Item(models.Model):
    slug = models.SlugField(_("address"), max_length=80, unique=True, editable=False)
    identifier = models.CharField(_("inventory number"), max_length=500, blank=True, db_index=True)
    title = models.TextField(_("title"), blank=True)
    description = models.TextField(_("description"), blank=True)
    date_text = models.CharField(_("date"), max_length=500, blank=True)
    earliest = models.IntegerField(_("earliest year"), null=True, blank=True, db_index=True)
    latest = models.IntegerField(_("latest year"), null=True, blank=True)
    object_type = models.CharField(_("type"), max_length=500, blank=True)
    medium = models.TextField(_("medium"), blank=True)
    dimensions = models.TextField(_("dimensions"), blank=True)
    place = models.CharField(_("place"), max_length=500, blank=True)
    credit_line = models.TextField(_("credit line"), blank=True)
    rights = models.TextField(_("rights"), blank=True)
    rights_label = models.CharField(max_length=80, blank=True, editable=False, db_default="")
    """The name of the standard statement that `rights` makes, to filter by."""
    extra = models.JSONField(_("other fields"), default=dict, blank=True)

    category = models.ForeignKey(
        Category, models.SET_NULL, null=True, blank=True, related_name="items", verbose_name=_("category")
    )
    sequence = models.BigIntegerField(_("place in the catalogue's order"), blank=True, db_index=True)
    creators = models.ManyToManyField(Creator, through="Attribution", related_name="items")
    subjects = models.ManyToManyField(Subject, through="Tagging", related_name="items")

    visibility = models.CharField(
        _("visibility"), max_length=10, choices=Visibility, default=Visibility.DRAFT
    )
    embargo_until = models.DateField(
        _("embargoed until"), null=True, blank=True, help_text=_("The item becomes public on this day.")
    )
    notice = models.TextField(
        _("sensitivity notice"),
        blank=True,
        help_text=_("Shown before the picture. An item with a notice stays out of covers and previews."),
    )
    downloadable = models.BooleanField(
        _("visitors may download the original"),
        default=False,
        help_text=_("An original keeps its camera data, which may include a GPS position."),
    )
    size_cap = models.PositiveIntegerField(
        _("largest public size"),
        null=True,
        blank=True,
        validators=[MinValueValidator(SMALLEST_CAP)],
        help_text=_(
            "The longest side, in pixels. Visitors get nothing finer, and no original that is larger."
        ),
    )
    binned_at = models.DateTimeField(_("moved to the bin"), null=True, editable=False)

    first_picture = models.ForeignKey(
        "gallery.Picture", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    filing_title = models.TextField(db_index=True, editable=False)
    created_at = models.DateTimeField(_("added"), auto_now_add=True)
    batch = models.ForeignKey(
        "gallery.Batch", models.SET_NULL, null=True, editable=False, related_name="items"
    )

    # What a later import needs: how to know the record again, the values that it last gave, the files that
    # it named in vain, and the fields that a curator has taken over since.
    import_key = models.TextField(db_index=True, editable=False)
    imported = models.JSONField(default=dict, editable=False)
    awaited_files = models.JSONField(default=list, editable=False)
    edited_fields = models.JSONField(default=list, editable=False)

    objects = ItemQuerySet.as_manager()

    class Meta:
        verbose_name = _("item")
        verbose_name_plural = _("items")

    def __str__(self) -> str:
        return display_title(
            self.title, self.first_picture.name if self.first_picture else None, self.identifier
        )

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.slug:
            self.choose_slug(self.identifier or self.title)
        if self.sequence is None:
            self.sequence = (Item.objects.aggregate(last=models.Max("sequence"))["last"] or 0) + 1
        self.import_key = self.import_key or self.key_for(self.identifier)
        self.rights_label = statement.label if (statement := statement_in(self.rights)) else ""
        self.filing_title = filing_key(str(self))[:200]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return item_url(self.slug)

    def clean(self) -> None:
        if self.visibility == Visibility.EMBARGOED and not self.embargo_until:
            raise ValidationError({"embargo_until": _("An embargo needs a day on which it ends.")})
        if self.earliest is not None and self.latest is not None and self.earliest > self.latest:
            raise ValidationError({"latest": _("The latest year is before the earliest.")})

    @staticmethod
    def key_for(identifier: str) -> str:
        return identifier and f"id:{name_key(identifier)}"

    def choose_slug(self, name: str, file_path: str = "") -> None:
        def is_taken(slug: str) -> bool:
            former = FormerAddress.objects.filter(kind="item", slug=slug)
            return Item.objects.filter(slug=slug).exists() or former.exists()

        self.slug = stable_slug(name, file_path or name, is_taken, default="item")

    def refresh_first_picture(self) -> None:
        """Call after adding, moving or retiring a picture, and then save."""
        self.first_picture = self.pictures.current().first()


class Attribution(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="attributions")
    creator = models.ForeignKey(Creator, models.CASCADE, verbose_name=_("creator"))
    role = models.TextField(_("role"), blank=True, help_text=_("Such as “copy after” or “engraver”."))

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["item", "creator"], name="one_attribution")]
        verbose_name = _("creator")
        verbose_name_plural = _("creators")

    def __str__(self) -> str:
        return str(self.creator)


class Tagging(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="taggings")
    subject = models.ForeignKey(Subject, models.CASCADE, verbose_name=_("subject"))

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["item", "subject"], name="one_tagging")]
        verbose_name = _("subject")
        verbose_name_plural = _("subjects")

    def __str__(self) -> str:
        return str(self.subject)


class ExtraField(models.Model):
    """A catalogue column that the importer does not know. Its values are in `Item.extra`, under its name."""

    name = models.TextField(_("column"), unique=True, editable=False)
    published = models.BooleanField(_("shown to visitors"), default=False)

    class Meta:
        verbose_name = _("other field")
        verbose_name_plural = _("other fields")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def shown_of(cls, item: Item, audience: Audience) -> dict[str, list[str]]:
        """Those of the item's other fields that the audience may read."""
        if audience is Audience.CURATOR or not item.extra:
            return dict(item.extra)
        published = set(cls.objects.filter(published=True).values_list("name", flat=True))
        return {name: values for name, values in item.extra.items() if name in published}
