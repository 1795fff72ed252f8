"""Keeps a form that has been open for a while from undoing what somebody else has saved meanwhile."""

import hashlib

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

SEEN = "seen"


def merge_with_saved(form: forms.BaseForm) -> dict[str | None, str]:
    """Call once the form has all its fields. Returns a message for each field that both people changed.

    The form carries a digest of each value that it first showed. A field that its user left alone takes the
    value saved now. Posting again after a conflict overrules the other person, knowingly.
    """
    saved = {name: _as_posted(form.get_initial_for_field(field, name)) for name, field in form.fields.items()}
    digests = " ".join(f"{name}:{_digest(values)}" for name, values in saved.items())
    conflicts: dict[str | None, str] = {}
    if form.is_bound:
        seen = dict(entry.partition(":")[::2] for entry in form.data.get(SEEN, "").split())
        merged = QueryDict(mutable=True)
        for name, field in form.fields.items():
            posted = _as_posted(field.widget.value_from_datadict(form.data, form.files, name))
            first_shown = seen.get(name, _digest([]))
            if _digest(posted) == first_shown:
                posted = saved[name]
            elif _digest(saved[name]) != first_shown and posted != saved[name]:
                conflicts[name] = _(
                    "Somebody changed this while you were editing; the History page shows how. "
                    "Save again to overrule them."
                )
            if not isinstance(field, forms.FileField):
                merged.setlist(name, posted or _nothing(field))
        for name in seen.keys() - saved.keys():
            if _digest(_as_posted(form.data.get(name) or form.files.get(name))) != seen[name]:
                conflicts[None] = _(
                    "Somebody has removed a picture or field that you changed. Save again to keep the rest."
                )
        merged[SEEN] = digests
        form.data = merged
    form.fields[SEEN] = forms.CharField(widget=forms.HiddenInput, initial=digests)
    return conflicts


def _as_posted(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    texts = (
        str(part).replace("\r\n", "\n").strip() for part in values if part is not None and part is not False
    )
    return [text for text in texts if text]


def _nothing(field: forms.Field) -> list[str]:
    return [] if isinstance(field, forms.ModelMultipleChoiceField) else [""]


def _digest(values: list[str]) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]
