"""What a curator does in the browser, by way of the test client."""

import io
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile

from gallery.models import Batch
from tests.pictures import blotches, encoded

ITEMS = "/admin/gallery/item/"
UPLOAD = "/admin/gallery/batch/upload/"


def picture(name, seed=0):
    return SimpleUploadedFile(name, encoded(blotches(seed), "PNG"))


def archive(name, *files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as packed:
        for file in files:
            packed.writestr(f"Maps/{file.name}", file.read())
    return SimpleUploadedFile(name, data.getvalue())


def upload(client, *files):
    client.post(UPLOAD, {"files": files})
    return Batch.objects.latest("pk")


def act(client, action, items, url=ITEMS, **answers):
    data = {"action": action, "_selected_action": [item.pk for item in items], **answers}
    return client.post(url, data | ({"confirmed": "yes"} if answers else {"index": 0}))


class ItemPage:
    """An item's form, left open in a browser. Posting it sends what the page shows, with the changes."""

    def __init__(self, client, item=None):
        self.client, self.url = client, f"{ITEMS}{item.pk}/change/" if item else f"{ITEMS}add/"
        self.form = client.get(self.url).context["adminform"].form

    def save(self, **changes):
        """Returns the form's errors."""
        shown = {field.name: field.value() for field in self.form} | {"unread_date": self.form.unread_date}
        data = {
            name: value.replace("\n", "\r\n") if isinstance(value, str) else "on" if value is True else value
            for name, value in (shown | changes).items()
            if value is not None and value is not False
        }
        response = self.client.post(self.url, data)
        if response.status_code == 302:
            return {}
        self.form = response.context["adminform"].form
        return self.form.errors
