"""Lets a curator make a work the cover of the terms that it is filed under."""

from typing import cast

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery.curation.actions import CONFIRMED, Items, ask
from gallery.models import Category, Creator, Item, Subject
from gallery.trees import tree_of

Covered = Category | Subject | Creator


class CoverForm(forms.Form):
    terms = forms.MultipleChoiceField(
        label=_("Cover of"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Untick one to have its cover chosen automatically again."),
    )

    def offer(self, terms: dict[str, Covered]) -> None:
        field = cast("forms.MultipleChoiceField", self.fields["terms"])
        field.choices = [(key, f"{capfirst(term._meta.verbose_name)}: {term}") for key, term in terms.items()]


@admin.action(description=_("Use as a cover…"), permissions=["change"])
def use_as_cover(model_admin: object, request: HttpRequest, items: Items) -> HttpResponse | None:
    if items.count() != 1 or not (item := Item.objects.showable().filter(pk__in=items.values("pk")).first()):
        messages.warning(request, gettext("Tick one item, which has a picture and no sensitivity notice."))
        return None
    terms = {f"{term._meta.model_name}-{term.pk}": term for term in _terms_of(item)}
    if not terms:
        messages.warning(
            request, gettext("This item has no category, subject or creator to be the cover of.")
        )
        return None
    present = [key for key, term in terms.items() if term.cover_id == item.pk]
    form = CoverForm(request.POST if CONFIRMED in request.POST else None, initial={"terms": present})
    form.offer(terms)
    if not form.is_valid():
        note = gettext("Visitors see a cover only while the item is public.")
        return ask(request, items, gettext("Use as a cover"), form, note)
    for key in set(present) ^ set(form.cleaned_data["terms"]):
        terms[key].cover = None if key in present else item
        terms[key].save(update_fields=["cover"])
    messages.success(request, gettext("The covers are saved."))
    return None


def _terms_of(item: Item) -> list[Covered]:
    """With the categories and subjects above its own."""
    categories = [node.id for node in tree_of(Category).lineage(item.category_id)]
    subjects = [node.id for own in item.subjects.all() for node in tree_of(Subject).lineage(own.pk)]
    return [
        *Category.objects.filter(pk__in=categories).order_by("key"),
        *Subject.objects.filter(pk__in=subjects).order_by("key"),
        *item.creators.order_by("key"),
    ]
