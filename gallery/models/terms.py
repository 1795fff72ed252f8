"""The names that items are filed under."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from gallery.text import name_key, stable_slug


class Term(models.Model):
    name = models.CharField(_("name"), max_length=500)
    key = models.TextField(db_index=True, editable=False)
    slug = models.SlugField(max_length=80, unique=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        if not self.slug:
            terms = type(self)._default_manager
            self.slug = stable_slug(
                self.name, self.full_name(), lambda slug: terms.filter(slug=slug).exists(), default="term"
            )
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.slug])

    def full_name(self) -> str:
        """What tells it from its namesakes."""
        return self.name


class CoveredTerm(Term):
    cover = models.ForeignKey(
        "gallery.Item",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("cover"),
        help_text=_("Left empty, a cover is chosen for you."),
    )

    class Meta:
        abstract = True


class Creator(CoveredTerm):
    details = models.CharField(
        _("details"), max_length=500, blank=True, help_text=_("Such as French, 1841–1919.")
    )
    sort_name = models.CharField(_("filed under"), max_length=500, blank=True)

    class Meta:
        verbose_name = _("creator")
        verbose_name_plural = _("creators")

    def full_name(self) -> str:
        return f"{self.name} {self.details}"


class TreeTerm(CoveredTerm):
    parent = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="children", verbose_name=_("part of")
    )
    description = models.TextField(_("description"), blank=True)

    class Meta:
        abstract = True

    @property
    def path(self) -> str:
        return f"{self.parent.path} > {self.name}" if self.parent else self.name

    def full_name(self) -> str:
        return self.path

    def clean(self) -> None:
        above = self.parent
        while above is not None:
            if above.pk == self.pk:
                raise ValidationError({"parent": _("A term cannot be part of itself.")})
            above = above.parent


class Category(TreeTerm):
    """Where an item is kept: a folder, a series, a department."""

    class Meta:
        verbose_name = _("category")
        verbose_name_plural = _("categories")


class Subject(TreeTerm):
    """What an item shows or is about."""

    uri = models.CharField(_("URI"), max_length=500, blank=True, db_index=True)
    is_blocked = models.BooleanField(
        _("blocked"),
        default=False,
        help_text=_("The machine never suggests this subject, or any that is part of it."),
    )
    shipped_as = models.CharField(max_length=100, blank=True, editable=False)
    """Its name in the built-in hierarchy, if the machine added it from there."""

    class Meta:
        verbose_name = _("subject")
        verbose_name_plural = _("subjects")

    @classmethod
    def blocked_ids(cls) -> set[int]:
        found: set[int] = set()
        level = cls.objects.filter(is_blocked=True)
        while new := set(level.values_list("pk", flat=True)) - found:
            found |= new
            level = cls.objects.filter(parent__in=new)
        return found


class SubjectLabel(models.Model):
    """A synonym or translation of a subject's name."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="labels")
    text = models.CharField(_("text"), max_length=500)
    key = models.TextField(db_index=True, editable=False)
    language = models.CharField(_("language"), max_length=35, blank=True)

    class Meta:
        verbose_name = _("other name")
        verbose_name_plural = _("other names")

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.text)
        super().save(*args, **kwargs)
