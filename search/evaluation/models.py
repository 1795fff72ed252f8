"""Evaluations that curators have asked for."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Evaluation(models.Model):
    """A comparison on the portal's categories. It is pending until it has an outcome or a problem."""

    methods = models.JSONField()
    most_pictures = models.PositiveIntegerField()
    created_at = models.DateTimeField(_("asked for"), auto_now_add=True)
    starts = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    outcome = models.JSONField(null=True)
    problem = models.TextField(blank=True)

    class Meta:
        default_permissions = ("view", "add", "delete")
        verbose_name = _("evaluation")
        verbose_name_plural = _("evaluations")

    def __str__(self) -> str:
        return _("Evaluation %d") % self.pk
