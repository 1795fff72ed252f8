import hashlib
import secrets

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class ApiToken(models.Model):
    """Lets a program act as its user. The secret is random and long, so a plain hash protects it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, editable=False, verbose_name=_("user"))
    name = models.CharField(
        _("name"), max_length=100, help_text=_("What it is for, such as “Scanning station”.")
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("made"), auto_now_add=True)
    used_on = models.DateField(_("last used"), null=True, editable=False)

    class Meta:
        default_permissions = ("view", "add", "delete")
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()

    def issue(self) -> str:
        """Save the token and return its secret, which cannot be had again."""
        secret = f"likeness_{secrets.token_hex(24)}"
        self.digest = self.digest_of(secret)
        self.save()
        return secret
