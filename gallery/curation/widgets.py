"""Form controls that the admin lacks."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelectMultiple, RelatedFieldWidgetWrapper
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from gallery.models import Term


def over_the_limit() -> str:
    return _("it is larger than the limit of %(limit)s MB") % {
        "limit": f"{settings.MAX_UPLOAD_BYTES / 10**6:,g}"
    }


def check_size(file: "UploadedFile[bytes]") -> None:
    if (file.size or 0) > settings.MAX_UPLOAD_BYTES:
        raise forms.ValidationError(f"{file.name}: {over_the_limit()}.")


class LimitedFileField(forms.FileField):
    """The browser refuses a file that is too large before sending it, and the server does so too."""

    default_validators = [check_size]

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"data-max-bytes": settings.MAX_UPLOAD_BYTES, "data-too-large": over_the_limit()}


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(LimitedFileField):
    widget = ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[bytes]]":
        clean_one = super().clean
        return [clean_one(file) for file in data or []]


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def growing_text() -> forms.Textarea:
    return forms.Textarea(attrs={"rows": 1, "class": "growing"})


class OrderedAutocomplete(AutocompleteSelectMultiple):
    def optgroups(self, name: str, value: Sequence[str], attrs: dict[str, Any] | None = None) -> Any:
        groups = super().optgroups(name, list(value), attrs)
        groups[0][1].sort(key=lambda option: value.index(str(option["value"])))
        return groups


class OrderedTermsField(forms.ModelMultipleChoiceField[Term]):
    """Several creators or subjects, in the order in which they were chosen."""

    def __init__(self, relation: Any, label: StrOrPromise) -> None:
        widget = RelatedFieldWidgetWrapper(
            OrderedAutocomplete(relation, admin.site), relation.remote_field, admin.site, can_add_related=True
        )
        super().__init__(relation.related_model.objects.all(), widget=widget, label=label, required=False)

    def clean(self, value: Any) -> Any:
        return sorted(super().clean(value), key=lambda term: value.index(str(term.pk)))
