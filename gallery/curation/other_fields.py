"""The part of an item's form for catalogue columns that have no field of their own."""

import hashlib

from django import forms
from django.utils.translation import gettext as _

from gallery.curation.widgets import growing_text
from gallery.models import ExtraField, Item
from gallery.text import name_key


class OtherFields:
    """A text box for each of the item's columns, with a line for each value, and a pair for one more."""

    def __init__(self, form: forms.BaseForm, item: Item) -> None:
        self.form, self.item = form, item
        self.columns = {
            f"other_{hashlib.sha256(name.encode()).hexdigest()[:12]}": name for name in item.extra
        }
        self.published = dict(ExtraField.objects.values_list("name", "published"))
        for key, name in self.columns.items():
            form.fields[key] = forms.CharField(
                label=name,
                initial="\n".join(item.extra[name]),
                help_text=_("Shown to visitors") if self.published.get(name) else _("Staff only"),
                required=False,
                widget=growing_text(),
            )
        form.fields["new_field"] = forms.CharField(label=_("Name of a new field"), required=False)
        form.fields["new_value"] = forms.CharField(
            label=_("Its value"), required=False, widget=growing_text()
        )

    def fields(self) -> list[forms.BoundField]:
        return [self.form[key] for key in (*self.columns, "new_field", "new_value")]

    def clean(self) -> None:
        if self.form.cleaned_data.get("new_value") and not self.form.cleaned_data.get("new_field"):
            self.form.add_error("new_field", _("Give the new field a name."))

    def save(self) -> None:
        entered, extra = self.form.cleaned_data, dict(self.item.extra)
        for key, name in self.columns.items():
            if entered[key] != self.form.fields[key].initial:
                extra[name] = _lines(entered[key])
        if entered["new_value"]:
            known = {name_key(name): name for name in self.published}
            name = known.get(name_key(entered["new_field"]), entered["new_field"])
            ExtraField.objects.get_or_create(name=name)
            extra[name] = extra.get(name, []) + _lines(entered["new_value"])
        self.item.extra = {name: values for name, values in extra.items() if values}


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
