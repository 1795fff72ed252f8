"""The form on which a curator edits one item."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gallery import history
from gallery.catalogue.dates import read_date
from gallery.curation.merging import merge_with_saved
from gallery.curation.other_fields import OtherFields
from gallery.curation.picture_fields import PictureFields
from gallery.curation.rights import StatementField, follow_statement
from gallery.curation.widgets import OrderedTermsField
from gallery.models import Attribution, Item, Tagging, Visibility


class ItemForm(forms.ModelForm[Item]):
    creator_list = OrderedTermsField(Item.creators.field, _("Creators"))
    subject_list = OrderedTermsField(Item.subjects.field, _("Subjects"))
    statement = StatementField()

    class Meta:
        help_texts = {
            "date_text": _("As you would write it: 1887, c. 1920, 1850s, late 18th century, undated."),
            "earliest": _("The years follow the date, unless you change them yourself. BC is negative."),
            "rights": _("Your own wording. A statement that you choose above is added here when you save."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        item = self.instance
        if item.pk:
            self.initial["creator_list"] = list(item.attributions.values_list("creator", flat=True))
            self.initial["subject_list"] = list(item.taggings.values_list("subject", flat=True))
        self.fields["statement"] = StatementField(item.rights_label)
        self.other_fields = OtherFields(self, item)
        self.pictures = PictureFields(self, item)
        # A wording that gives no years is refused once, and comes back with the next post.
        self.unread_date = self.data.get("unread_date", "")
        self._conflicts = merge_with_saved(self)

    def clean_identifier(self) -> str:
        identifier: str = self.cleaned_data["identifier"]
        if identifier and "identifier" in self.changed_data:
            namesakes = Item.objects.numbered(identifier)
            if other := namesakes.exclude(pk=self.instance.pk).first():
                raise forms.ValidationError(gettext("“%(item)s” has this number already.") % {"item": other})
        return identifier

    def clean(self) -> None:
        super().clean()
        for name, message in self._conflicts.items():
            self.add_error(name, message)
        self._follow_date()
        follow_statement(self)
        self.other_fields.clean()
        embargoed = self.cleaned_data.get("visibility") == Visibility.EMBARGOED
        if self.cleaned_data.get("embargo_until") and not embargoed:
            if "embargo_until" in self.changed_data:
                self.add_error("visibility", gettext("Choose Embargoed, or clear the day of the embargo."))
            self.cleaned_data["embargo_until"] = None

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound:
            self.pictures.clean()

    def save_as(self, user: User) -> None:
        """Save the item with all its parts, as one entry in its history."""
        item = self.instance
        before = history.snapshot(Item.objects.get(pk=item.pk) if item.pk else Item(pk=0))
        item.save()
        if self.cleaned_data["creator_list"] != [link.creator for link in item.attributions.all()]:
            roles = dict(item.attributions.values_list("creator_id", "role"))
            item.attributions.all().delete()
            Attribution.objects.bulk_create(
                Attribution(item=item, creator=creator, role=roles.get(creator.pk, ""))
                for creator in self.cleaned_data["creator_list"]
            )
        if self.cleaned_data["subject_list"] != [link.subject for link in item.taggings.all()]:
            item.taggings.all().delete()
            Tagging.objects.bulk_create(
                Tagging(item=item, subject=subject) for subject in self.cleaned_data["subject_list"]
            )
        self.other_fields.save()
        self.pictures.save()
        history.record_edit(item, before, user)

    def _follow_date(self) -> None:
        changed = set(self.changed_data)
        if "date_text" not in changed or "date_text" in self.errors or changed & {"earliest", "latest"}:
            return
        wording = self.cleaned_data["date_text"]
        if years := read_date(wording) if wording else (None, None):
            self.cleaned_data["earliest"], self.cleaned_data["latest"] = years
        elif wording != self.unread_date:
            self.add_error(
                "date_text",
                gettext(
                    "No years can be read from “%(date)s”. Reword it, or enter the years below, "
                    "or save again to keep the years as they are."
                )
                % {"date": wording},
            )
            self.unread_date = wording
