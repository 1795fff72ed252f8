from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _

from gallery.models.items import Item

emptied = Signal()
"""Sent after items were deleted for good, so that whatever holds traces of them can drop those."""


class BinnedItem(Item):
    """Gives the bin a page and rights of its own: `change` restores, and `delete` deletes for good."""

    class Meta:
        proxy = True
        default_permissions = ["view", "change", "delete"]
        verbose_name = _("item in the bin")
        verbose_name_plural = _("bin")
