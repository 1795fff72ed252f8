from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]

    # The text arrives folded and split by search.words.syntax, so the tokenizer only parts it at spaces.
    operations = [
        migrations.RunSQL(
            [
                "CREATE VIRTUAL TABLE search_text USING fts5("
                "title, number, creator, subject, details, description, tokenize=ascii, columnsize=0)",
                "CREATE VIRTUAL TABLE search_vocabulary USING fts5vocab(search_text, row)",
            ],
            reverse_sql=["DROP TABLE search_vocabulary", "DROP TABLE search_text"],
        )
    ]
