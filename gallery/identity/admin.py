"""The form for the site's settings."""

import io
import re
from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from PIL import Image, ImageColor

from gallery.curation.pages import OnePageAdmin, admin_page
from gallery.identity.accent import shades_of
from gallery.imaging import UnreadablePicture, decode
from gallery.models import Site

LOGO_SIDE = 480
MOST_LOGO_MB, MOST_LOGO_PIXELS = 10, 50_000_000
NEARLY_WHITE = 235


class SiteForm(forms.ModelForm[Site]):
    new_logo = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
        help_text=_("Such as a PNG or JPEG, of up to %d MB. It stands on white, beside the name.")
        % MOST_LOGO_MB,
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    accent = forms.CharField(
        label=_("Accent colour"),
        required=False,
        max_length=30,
        help_text=_("Such as #1f5c8b. It is made darker or lighter where text would be hard to read."),
    )
    field_order = ["name", "new_logo", "remove_logo", "accent", "about"]

    class Meta:
        model = Site
        exclude = ["logo"]  # noqa: DJ006
        field_classes = {"enquiry_url": partial(forms.URLField, assume_scheme="https")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["placeholder"] = settings.SITE_NAME

    def clean_accent(self) -> str:
        typed = self.cleaned_data["accent"]
        try:
            channels = typed and ImageColor.getrgb(re.sub(r"^(?=[0-9a-fA-F]+$)", "#", typed))[:3]
            return f"#{bytes(channels).hex()}" if channels else ""
        except ValueError as error:
            raise forms.ValidationError(_("Give a colour as #rrggbb, such as #1f5c8b.")) from error

    def clean_new_logo(self) -> bytes:
        upload = self.cleaned_data["new_logo"]
        try:
            return _as_png(upload) if upload else b""
        except UnreadablePicture as error:
            raise forms.ValidationError(gettext("This cannot be the logo: %s.") % error) from error

    def save(self, commit: bool = True) -> Site:
        if self.cleaned_data["new_logo"] or self.cleaned_data["remove_logo"]:
            self.instance.set_logo(self.cleaned_data["new_logo"])
        return super().save(commit)


def _as_png(upload: "UploadedFile[bytes]") -> bytes:
    """Only the pixels are kept, so nothing else in the file can reach a browser."""
    if (upload.size or 0) > MOST_LOGO_MB * settings.MEGA:
        raise UnreadablePicture(gettext("it is larger than the limit of %d MB") % MOST_LOGO_MB)
    pixels = decode(upload.read(), longest=LOGO_SIDE, max_pixels=MOST_LOGO_PIXELS)
    if pixels.min() > NEARLY_WHITE:
        raise UnreadablePicture(gettext("it does not show on white, so use the dark version"))
    Image.fromarray(pixels).save(png := io.BytesIO(), "PNG", optimize=True)
    return png.getvalue()


class SiteAdmin(OnePageAdmin[Site]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        # A copy of its own: a form with errors alters its instance, and the page around it must not follow.
        saved = Site.objects.first() or Site()
        form = SiteForm(request.POST or None, request.FILES or None, instance=saved, label_suffix="")
        if form.is_valid():
            form.save()
            messages.success(request, gettext("The settings are saved."))
            return redirect(request.path)
        accent = Site.get().accent
        return admin_page(request, "site", _("Site settings"), form=form, shades=accent and shades_of(accent))
