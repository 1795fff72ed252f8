"""Subjects that the machine suggests. They stay apart from the record. `search.subjects` makes them."""

from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from gallery.audience import Audience
from gallery.models.items import Item, Tagging
from gallery.models.journal import Change
from gallery.models.terms import Subject


class SuggestionPolicy(models.Model):
    """What curators have decided about suggestions as a whole. There is at most one row."""

    class Method(models.TextChoices):
        HIERARCHY = "hierarchy", _("The built-in subjects")
        CO_OCCURRENCE = "co-occurrence", _("Your own subjects, by word co-occurrence")
        JOINT = "joint", _("Your own subjects, by joint probability")
        RELEVANCE = "relevance", _("Your own subjects, by cross-media relevance")
        NONE = "none", _("Nothing")

    method = models.CharField(_("suggest"), max_length=20, choices=Method, default=Method.HIERARCHY)
    includes_catalogued = models.BooleanField(_("also for items that have subjects already"), default=False)
    is_held_back = models.BooleanField(_("hold all suggestions back from visitors"), default=False)

    class Meta:
        default_permissions = ("view", "change")
        verbose_name = verbose_name_plural = _("subject suggestion settings")

    def __str__(self) -> str:
        return self.get_method_display()

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        Change.note()

    @classmethod
    def get(cls) -> "SuggestionPolicy":
        return cls.objects.first() or cls(pk=1)

    @property
    def learns_from_captions(self) -> bool:
        return self.method not in (self.Method.HIERARCHY, self.Method.NONE)

    def holds_back_from(self, audience: Audience) -> bool:
        return self.is_held_back and audience is Audience.VISITOR

    def passes_over(self, item_field: str) -> models.Exists:
        """Whether an item gets no suggestions. Accepting one of its does not do away with its others."""
        accepted = Suggestion.objects.filter(_same_pair(), verdict=Verdict.ACCEPTED)
        own = Tagging.objects.filter(~models.Exists(accepted), item=models.OuterRef(item_field))
        return models.Exists(own.none() if self.includes_catalogued else own)


class Verdict(models.TextChoices):
    OPEN = "open", _("Not reviewed")
    ACCEPTED = "accepted", _("Accepted")
    REJECTED = "rejected", _("Rejected")


class SuggestionQuerySet(models.QuerySet["Suggestion"]):
    def open(self) -> Self:
        return self.filter(verdict=Verdict.OPEN)

    def shown_to(self, audience: Audience) -> Self:
        """The one rule for which suggestions appear on the items that the audience may see."""
        policy = SuggestionPolicy.get()
        if policy.holds_back_from(audience):
            return self.none()
        return (
            self.open()
            .exclude(subject__in=Subject.blocked_ids())
            .exclude(policy.passes_over("item"))
            .exclude(models.Exists(Tagging.objects.filter(_same_pair())))
        )


class Suggestion(models.Model):
    """One that has a verdict stays, so that it is never made again."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="suggestions", db_index=False)
    subject = models.ForeignKey(
        Subject, models.CASCADE, related_name="suggestions", verbose_name=_("subject")
    )
    confidence = models.FloatField(_("confidence"))
    verdict = models.CharField(_("verdict"), max_length=10, choices=Verdict, default=Verdict.OPEN)

    objects = SuggestionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "subject"], name="one_suggestion")]
        verbose_name = _("suggested subject")
        verbose_name_plural = _("suggested subjects")

    def __str__(self) -> str:
        return f"{self.subject} ({self.percent}%)"

    @property
    def percent(self) -> int:
        return min(99, round(100 * self.confidence))


def _same_pair() -> models.Q:
    return models.Q(item=models.OuterRef("item"), subject=models.OuterRef("subject"))
