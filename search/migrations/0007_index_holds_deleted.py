from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("search", "0006_charts")]

    operations = [
        migrations.AddField(
            model_name="index", name="holds_deleted", field=models.BooleanField(default=False)
        ),
    ]
