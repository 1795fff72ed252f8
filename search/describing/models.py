"""The curators' choice of methods, beyond the defaults."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class MethodChoice(models.Model):
    """A method that is switched on with a measure or, if that is blank, has been switched off again."""

    name = models.CharField(max_length=50, unique=True)
    measure = models.CharField(max_length=50, blank=True)

    class Meta:
        default_permissions = ("view", "change")
        verbose_name = _("search method")
        verbose_name_plural = _("search methods")

    def __str__(self) -> str:
        return self.name
