"""The part of an item's form that reorders, removes, replaces and adds pictures."""

from dataclasses import dataclass, replace
from functools import cached_property

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from gallery.curation.receiving import as_source_file, new_source
from gallery.curation.widgets import LimitedFileField, ManyFilesField
from gallery.imaging import UnreadablePicture
from gallery.ingest import originals, pictures
from gallery.ingest.originals import StoredFile
from gallery.models import Item, Original, Picture
from gallery.recycling import remove_unused_originals

ADDED = "new_pictures"


@dataclass(frozen=True)
class Row:
    picture: Picture
    position: forms.BoundField
    replacement: forms.BoundField
    remove: forms.BoundField


class PictureFields:
    """A picture that is removed or replaced is only retired, so its master stays."""

    def __init__(self, form: forms.BaseForm, item: Item) -> None:
        self.form, self.item = form, item
        held = list(item.pictures.select_related("original")) if item.pk else []
        self.current = [picture for picture in held if not picture.retired_at]
        self.retired = [picture for picture in held if picture.retired_at]
        self._stored: dict[str, list[StoredFile]] = {}
        for position, picture in enumerate(self.current, 1):
            form.fields |= {
                f"position_{picture.pk}": forms.IntegerField(label=_("Position"), initial=position),
                f"replace_{picture.pk}": LimitedFileField(label=_("Replace with"), required=False),
                f"remove_{picture.pk}": forms.BooleanField(label=_("Remove"), required=False),
            }
        form.fields[ADDED] = ManyFilesField(label=_("Add pictures"), required=False)

    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(picture, *(self.form[f"{part}_{picture.pk}"] for part in ("position", "replace", "remove")))
            for picture in self.current
        ]

    def clean(self) -> None:
        """Call last: only storing a file tells whether it can be read."""
        if not self.form.errors:
            entered = self.form.cleaned_data
            chosen = {row.replacement.name: [entered[row.replacement.name]] for row in self.rows}
            for name, files in (chosen | {ADDED: entered[ADDED]}).items():
                self._stored[name] = [
                    stored for file in files if file and (stored := self._store(name, file))
                ]
        if self.form.errors and self.form.files:
            self.form.add_error(None, _("Nothing was saved, so please choose your files again."))
            remove_unused_originals()

    def save(self) -> None:
        entered = self.form.cleaned_data

        def wanted_place(row: Row) -> tuple[int, int]:
            # Of two pictures with one number, the one that was moved there gets the place.
            return entered[row.position.name], entered[row.position.name] - row.position.initial

        shown: list[Picture] = []
        for row in sorted(self.rows, key=wanted_place):
            replacements = self._attach(row.replacement.name)
            if replacements or entered[row.remove.name]:
                pictures.retire(Picture.objects.filter(pk=row.picture.pk))
                shown += replacements
            else:
                shown.append(row.picture)
        shown += self._attach(ADDED)
        if shown != self.current:
            for position, picture in enumerate(shown, 1):
                picture.position = position
            Picture.objects.bulk_update(shown, ["position"])
        self.item.refresh_first_picture()

    def _store(self, name: str, file: "UploadedFile[bytes]") -> StoredFile | None:
        try:
            stored = originals.store(as_source_file(file, str(file.name)), source_id=0)
        except UnreadablePicture as error:
            self.form.add_error(name, f"{file.name}: {error}.")
            return None
        # With a row of its own, the copy is cleared away should the form be refused after all.
        Original.objects.bulk_create([stored.original], ignore_conflicts=True)
        return stored

    def _attach(self, name: str) -> list[Picture]:
        files = [replace(file, source_id=new_source().pk) for file in self._stored[name]]
        return [page for file in files for page in pictures.attach(self.item, file, position=0)]
