from django.db import migrations


class Migration(migrations.Migration):
    """`search.words.store` makes the tables of the full-text index, after every migration."""

    dependencies = [("search", "0001_initial")]
