"""What a curator can do to many items at once."""

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.widgets import AutocompleteSelect
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from gallery import history, recycling
from gallery.curation.pages import admin_page, curator
from gallery.curation.widgets import DayInput
from gallery.models import Category, Item, Subject, Tagging, Visibility

CONFIRMED = "confirmed"
ACCESS_FIELDS = {"visibility", "embargo_until"}
Items = QuerySet[Item]


class EmbargoForm(forms.Form):
    day = forms.DateField(label=_("Public from"), widget=DayInput)

    def clean_day(self) -> object:
        if self.cleaned_data["day"] <= timezone.localdate():
            raise forms.ValidationError(_("Choose a day in the future. This one would publish them now."))
        return self.cleaned_data["day"]


class CategoryForm(forms.Form):
    category = forms.ModelChoiceField(
        Category.objects.all(),
        label=_("Category"),
        widget=AutocompleteSelect(Item.category.field, admin.site),
    )


class SubjectForm(forms.Form):
    subject = forms.ModelChoiceField(
        Subject.objects.all(),
        label=_("Subject"),
        widget=AutocompleteSelect(Tagging.subject.field, admin.site),
    )


def answers(request: HttpRequest, form: type[forms.BaseForm]) -> forms.BaseForm:
    """An action's own form: empty at first, and filled in once it has been shown."""
    return form(request.POST if CONFIRMED in request.POST else None)


def ask(
    request: HttpRequest, items: Items, title: str, form: forms.BaseForm, warning: str = ""
) -> HttpResponse:
    """The page between choosing an action and its taking effect."""
    carried = [
        (name, value)
        for name in ("action", "select_across", ACTION_CHECKBOX_NAME)
        for value in request.POST.getlist(name)
    ]
    shown = items.select_related("first_picture")[:12]
    return admin_page(
        request,
        "confirm",
        title,
        form=form,
        carried=carried,
        count=items.count(),
        items=shown,
        warning=warning,
    )


def tell(request: HttpRequest, outcome: str, count: int) -> None:
    items = ngettext("%(count)s item", "%(count)s items", count) % {"count": f"{count:,}"}
    messages.success(request, f"{outcome}: {items}.")


def _set(request: HttpRequest, items: Items, outcome: str, **values: object) -> None:
    tell(request, outcome, history.edit_all(items, curator(request), **values))


@admin.action(description=_("Publish"), permissions=["change"])
def publish(model_admin: object, request: HttpRequest, items: Items) -> None:
    _set(request, items, gettext("Published"), visibility=Visibility.PUBLIC, embargo_until=None)


@admin.action(description=_("Make private"), permissions=["change"])
def make_private(model_admin: object, request: HttpRequest, items: Items) -> None:
    _set(request, items, gettext("Made private"), visibility=Visibility.PRIVATE, embargo_until=None)


@admin.action(description=_("Embargo until…"), permissions=["change"])
def embargo(model_admin: object, request: HttpRequest, items: Items) -> HttpResponse | None:
    if not (form := answers(request, EmbargoForm)).is_valid():
        return ask(request, items, gettext("Embargo"), form)
    day = form.cleaned_data["day"]
    _set(request, items, gettext("Embargoed"), visibility=Visibility.EMBARGOED, embargo_until=day)
    return None


@admin.action(description=_("Set the category…"), permissions=["change"])
def set_category(model_admin: object, request: HttpRequest, items: Items) -> HttpResponse | None:
    if not (form := answers(request, CategoryForm)).is_valid():
        return ask(request, items, gettext("Set the category"), form)
    _set(request, items, gettext("Category set"), **form.cleaned_data)
    return None


@admin.action(description=_("Add a subject…"), permissions=["change"])
def add_subject(model_admin: object, request: HttpRequest, items: Items) -> HttpResponse | None:
    if not (form := answers(request, SubjectForm)).is_valid():
        return ask(request, items, gettext("Add a subject"), form)
    count = history.tag_all(items, curator(request), form.cleaned_data["subject"])
    tell(request, gettext("Subject added"), count)
    return None


@admin.action(description=_("Allow download of the original"), permissions=["change"])
def allow_download(model_admin: object, request: HttpRequest, items: Items) -> None:
    _set(request, items, gettext("Download allowed"), downloadable=True)


@admin.action(description=_("Forbid download of the original"), permissions=["change"])
def forbid_download(model_admin: object, request: HttpRequest, items: Items) -> None:
    _set(request, items, gettext("Download forbidden"), downloadable=False)


@admin.action(description=_("Let imports overwrite edits again"), permissions=["change"])
def release_edits(model_admin: object, request: HttpRequest, items: Items) -> None:
    count = history.edit_each(items, curator(request), _release)
    tell(request, gettext("Open to imports again, though what you have withdrawn stays hidden"), count)


def _release(item: Item) -> history.Changes:
    before = item.edited_fields
    # A withdrawal stands, or the next import could publish the item again.
    kept = [name for name in before if name in ACCESS_FIELDS and item.visibility != Visibility.PUBLIC]
    if not (released := set(before) - set(kept)):
        return {}
    # An import writes only what differs from the last one, so that must be forgotten too.
    item.imported = {name: value for name, value in item.imported.items() if name not in released}
    item.edited_fields = kept
    item.save()
    return {"edited_fields": [before, kept]}


@admin.action(description=_("Move to the bin"), permissions=["delete"])
def move_to_bin(model_admin: object, request: HttpRequest, items: Items) -> None:
    tell(request, gettext("Moved to the bin"), recycling.move_to_bin(items, curator(request)))
