"""What an institution says about itself, and how it wants the portal to look."""

import hashlib
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.core.signals import request_finished, request_started
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from gallery.models.items import SMALLEST_CAP

_read_in_this_request: ContextVar["list[Site] | None"] = ContextVar("site", default=None)


class Site(models.Model):
    """Has one row at most. Read it with `Site.get()`."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(
        _("name"), max_length=80, blank=True, help_text=_("Shown on every page, and given in citations.")
    )
    about = models.TextField(
        _("about page"),
        max_length=20_000,
        blank=True,
        help_text=_(
            "Plain text. An empty line starts a paragraph, a line that begins with # is a heading, "
            "and addresses become links."
        ),
    )
    accent = models.CharField(
        _("accent colour"),
        max_length=7,
        blank=True,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Give a colour as #rrggbb, such as #1f5c8b."))],
    )
    logo = models.BinaryField(default=b"", blank=True)
    """A PNG. Set it with `set_logo`."""
    logo_version = models.CharField(max_length=16, blank=True, editable=False)
    contact_email = models.EmailField(
        _("contact address"), blank=True, help_text=_("An e-mail address. It is shown to everyone.")
    )
    enquiry_url = models.URLField(
        _("page for enquiries"),
        max_length=500,
        blank=True,
        help_text=_("Where visitors can ask about a work or order a copy."),
    )
    size_cap = models.PositiveIntegerField(
        _("largest public size"),
        null=True,
        blank=True,
        validators=[MinValueValidator(SMALLEST_CAP)],
        help_text=_(
            "The longest side of any picture that visitors get, in pixels. An item can set a lower one."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return self.name or settings.SITE_NAME

    @classmethod
    def get(cls) -> "Site":
        """The settings, or the defaults. A request reads them once, and the logo only if it is used."""
        read = _read_in_this_request.get()
        if read is None:
            read = []
        if not read:
            read.append(cls.objects.defer("logo").filter(pk=1).first() or cls())
        return read[0]

    def set_logo(self, png: bytes) -> None:
        self.logo = png
        self.logo_version = hashlib.sha256(png).hexdigest()[:16] if png else ""


@receiver([request_started, request_finished])
def _read_afresh(signal: object, **details: Any) -> None:
    _read_in_this_request.set([] if signal is request_started else None)
