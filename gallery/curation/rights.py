"""Choosing a rights statement and a size cap: for one item on its form, or for many at once."""

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery import history
from gallery.catalogue import licences
from gallery.catalogue.licences import Statement, named_by, statement_in
from gallery.curation.actions import Items, answers, ask, tell
from gallery.curation.pages import curator
from gallery.models import Item
from gallery.rights import restated


def _creative_commons(*versions: str) -> list[Statement]:
    named = (licences.licence(kind, version) for version in versions for kind in licences.LICENCE_KINDS)
    return list(filter(None, named))


OFFERED = {
    _("Public domain"): [licences.CC0, licences.PUBLIC_DOMAIN_MARK],
    "Creative Commons": _creative_commons("4.0"),
    "RightsStatements.org": list(licences.RIGHTS_STATEMENTS.values()),
    _("Older Creative Commons licences"): _creative_commons("3.0", "2.5", "2.0"),
}


class StatementField(forms.ChoiceField):
    """Its value is a statement's name. The present one is on offer too, however rare it is."""

    def __init__(self, present: str = "", *, required: bool = False) -> None:
        groups = {title: [(one.label, one.label) for one in group] for title, group in OFFERED.items()}
        is_rare = present and not any((present, present) in group for group in groups.values())
        choices = [
            ("", "" if required else _("None")),
            *([(present, present)] if is_rare else []),
            *groups.items(),
        ]
        super().__init__(choices=choices, required=required, label=_("Rights statement"), initial=present)


class StatementForm(forms.Form):
    statement = StatementField(required=True)
    credit_line = forms.CharField(
        label=_("Credit line"), required=False, help_text=_("Left empty, each item keeps its own.")
    )


class CapForm(forms.ModelForm[Item]):
    class Meta:
        model = Item
        fields = ["size_cap"]


def follow_statement(form: forms.BaseForm) -> None:
    """Write a newly chosen statement into the item's rights, unless the wording there says otherwise."""
    if "statement" not in form.changed_data or form.errors.keys() & {"statement", "rights"}:
        return
    chosen = named_by(form.cleaned_data["statement"])
    written = statement_in(restated(form.cleaned_data["rights"], None))
    if written and not (chosen and licences.implies(chosen, written)):
        message = gettext("This wording says %(statement)s. Change it to agree with the statement above.")
        form.add_error("rights", message % {"statement": written.label})
    else:
        form.cleaned_data["rights"] = restated(form.cleaned_data["rights"], chosen)


@admin.action(description=_("Set the rights…"), permissions=["change"])
def set_rights(model_admin: object, request: HttpRequest, items: Items) -> HttpResponse | None:
    if not (form := answers(request, StatementForm)).is_valid():
        warning = gettext("The statement replaces any other. Each record keeps its own wording.")
        return ask(request, items, gettext("Set the rights"), form, warning)
    statement = named_by(form.cleaned_data["statement"])
    for item in items:
        with history.editing(item, curator(request)):
            item.rights = restated(item.rights, statement)
            item.credit_line = form.cleaned_data["credit_line"] or item.credit_line
    tell(request, gettext("Rights set"), len(items))
    return None


@admin.action(description=_("Cap the public size…"), permissions=["change"])
def cap_size(model_admin: object, request: HttpRequest, items: Items) -> HttpResponse | None:
    if not (form := answers(request, CapForm)).is_valid():
        return ask(
            request, items, gettext("Cap the public size"), form, gettext("Left empty, the cap is lifted.")
        )
    outcome = gettext("Size capped") if form.cleaned_data["size_cap"] else gettext("Cap lifted")
    tell(request, outcome, history.edit_all(items, curator(request), **form.cleaned_data))
    return None
