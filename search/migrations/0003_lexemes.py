from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("search", "0002_full_text")]

    operations = [
        migrations.RunSQL(["DROP TABLE IF EXISTS search_vocabulary", "DROP TABLE IF EXISTS search_text"]),
        migrations.DeleteModel(name="ExactName"),
    ]
