import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("item_id", models.BigIntegerField(unique=True)),
                ("stamp", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Creator",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=500, verbose_name="name")),
                ("key", models.TextField(db_index=True, editable=False)),
                ("slug", models.SlugField(editable=False, max_length=80, unique=True)),
                (
                    "details",
                    models.CharField(
                        blank=True,
                        help_text="Such as French, 1841–1919.",
                        max_length=500,
                        verbose_name="details",
                    ),
                ),
                ("sort_name", models.CharField(blank=True, max_length=500, verbose_name="filed under")),
            ],
            options={
                "verbose_name": "creator",
                "verbose_name_plural": "creators",
            },
        ),
        migrations.CreateModel(
            name="ExtraField",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(editable=False, unique=True, verbose_name="column")),
                ("published", models.BooleanField(default=False, verbose_name="shown to visitors")),
            ],
            options={
                "verbose_name": "other field",
                "verbose_name_plural": "other fields",
            },
        ),
        migrations.CreateModel(
            name="LedgerProgress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_change", models.BigIntegerField(default=0)),
                ("embargoes_ended_on", models.DateField(null=True)),
                ("publisher", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Original",
            fields=[
                ("sha256", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("size", models.BigIntegerField()),
                ("extension", models.CharField(max_length=10)),
                ("media_type", models.CharField(max_length=50)),
                ("embedded", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=80, unique=True)),
                ("item_id", models.BigIntegerField(db_index=True)),
                ("changed_at", models.DateTimeField(db_index=True)),
                ("is_withdrawn", models.BooleanField(default=False)),
                ("set_spec", models.TextField(blank=True)),
                ("preview", models.CharField(blank=True, max_length=100)),
                ("digest", models.CharField(blank=True, max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        help_text="Shown on every page, and given in citations.",
                        max_length=80,
                        verbose_name="name",
                    ),
                ),
                (
                    "about",
                    models.TextField(
                        blank=True,
                        help_text="Plain text. An empty line starts a paragraph, a line that begins with # is a heading, and addresses become links.",
                        max_length=20000,
                        verbose_name="about page",
                    ),
                ),
                (
                    "accent",
                    models.CharField(
                        blank=True,
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Give a colour as #rrggbb, such as #1f5c8b."
                            )
                        ],
                        verbose_name="accent colour",
                    ),
                ),
                ("logo", models.BinaryField(blank=True, default=b"")),
                ("logo_version", models.CharField(blank=True, editable=False, max_length=16)),
                (
                    "contact_email",
                    models.EmailField(
                        blank=True,
                        help_text="An e-mail address. It is shown to everyone.",
                        max_length=254,
                        verbose_name="contact address",
                    ),
                ),
                (
                    "enquiry_url",
                    models.URLField(
                        blank=True,
                        help_text="Where visitors can ask about a work or order a copy.",
                        max_length=500,
                        verbose_name="page for enquiries",
                    ),
                ),
                (
                    "size_cap",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The longest side of any picture that visitors get, in pixels. An item can set a lower one.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(200)],
                        verbose_name="largest public size",
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("location", models.TextField(unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="SuggestionPolicy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("hierarchy", "The built-in subjects"),
                            ("co-occurrence", "Your own subjects, by word co-occurrence"),
                            ("joint", "Your own subjects, by joint probability"),
                            ("relevance", "Your own subjects, by cross-media relevance"),
                            ("none", "Nothing"),
                        ],
                        default="hierarchy",
                        max_length=20,
                        verbose_name="suggest",
                    ),
                ),
                (
                    "includes_catalogued",
                    models.BooleanField(
                        default=False, verbose_name="also for items that have subjects already"
                    ),
                ),
                (
                    "is_held_back",
                    models.BooleanField(
                        default=False, verbose_name="hold all suggestions back from visitors"
                    ),
                ),
            ],
            options={
                "verbose_name": "subject suggestion settings",
                "verbose_name_plural": "subject suggestion settings",
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.CreateModel(
            name="Tombstone",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="What it is for, such as “Scanning station”.",
                        max_length=100,
                        verbose_name="name",
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="made")),
                ("used_on", models.DateField(editable=False, null=True, verbose_name="last used")),
                (
                    "user",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
                "verbose_name_plural": "API tokens",
                "default_permissions": ("view", "add", "delete"),
            },
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(verbose_name="source")),
                ("started_at", models.DateTimeField(auto_now_add=True, verbose_name="started")),
                ("active_at", models.DateTimeField(auto_now=True)),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
                ("total", models.PositiveIntegerField(default=0, verbose_name="records and files")),
                ("done", models.PositiveIntegerField(default=0, verbose_name="done")),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="by",
                    ),
                ),
            ],
            options={
                "verbose_name": "import",
                "verbose_name_plural": "imports",
            },
        ),
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=500, verbose_name="name")),
                ("key", models.TextField(db_index=True, editable=False)),
                ("slug", models.SlugField(editable=False, max_length=80, unique=True)),
                ("description", models.TextField(blank=True, verbose_name="description")),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="children",
                        to="gallery.category",
                        verbose_name="part of",
                    ),
                ),
            ],
            options={
                "verbose_name": "category",
                "verbose_name_plural": "categories",
            },
        ),
        migrations.CreateModel(
            name="Cover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("term_id", models.BigIntegerField()),
                ("item_ids", models.JSONField()),
                ("basis", models.CharField(max_length=16)),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("kind", "term_id"), name="one_cover")],
            },
        ),
        migrations.CreateModel(
            name="Attribution",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.TextField(
                        blank=True, help_text="Such as “copy after” or “engraver”.", verbose_name="role"
                    ),
                ),
                (
                    "creator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="gallery.creator",
                        verbose_name="creator",
                    ),
                ),
            ],
            options={
                "verbose_name": "creator",
                "verbose_name_plural": "creators",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="FormerAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("slug", models.CharField(max_length=80)),
                ("successor", models.CharField(max_length=80)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("kind", "slug"), name="one_successor")],
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(editable=False, max_length=80, unique=True, verbose_name="address"),
                ),
                (
                    "identifier",
                    models.CharField(
                        blank=True, db_index=True, max_length=500, verbose_name="inventory number"
                    ),
                ),
                ("title", models.TextField(blank=True, verbose_name="title")),
                ("description", models.TextField(blank=True, verbose_name="description")),
                ("date_text", models.CharField(blank=True, max_length=500, verbose_name="date")),
                (
                    "earliest",
                    models.IntegerField(blank=True, db_index=True, null=True, verbose_name="earliest year"),
                ),
                ("latest", models.IntegerField(blank=True, null=True, verbose_name="latest year")),
                ("object_type", models.CharField(blank=True, max_length=500, verbose_name="type")),
                ("medium", models.TextField(blank=True, verbose_name="medium")),
                ("dimensions", models.TextField(blank=True, verbose_name="dimensions")),
                ("place", models.CharField(blank=True, max_length=500, verbose_name="place")),
                ("credit_line", models.TextField(blank=True, verbose_name="credit line")),
                ("rights", models.TextField(blank=True, verbose_name="rights")),
                ("rights_label", models.CharField(blank=True, db_default="", editable=False, max_length=80)),
                ("extra", models.JSONField(blank=True, default=dict, verbose_name="other fields")),
                (
                    "sequence",
                    models.BigIntegerField(
                        blank=True, db_index=True, verbose_name="place in the catalogue's order"
                    ),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public"),
                            ("draft", "Draft"),
                            ("private", "Private"),
                            ("embargoed", "Embargoed"),
                        ],
                        default="draft",
                        max_length=10,
                        verbose_name="visibility",
                    ),
                ),
                (
                    "embargo_until",
                    models.DateField(
                        blank=True,
                        help_text="The item becomes public on this day.",
                        null=True,
                        verbose_name="embargoed until",
                    ),
                ),
                (
                    "notice",
                    models.TextField(
                        blank=True,
                        help_text="Shown before the picture. An item with a notice stays out of covers and previews.",
                        verbose_name="sensitivity notice",
                    ),
                ),
                (
                    "downloadable",
                    models.BooleanField(
                        default=False,
                        help_text="An original keeps its camera data, which may include a GPS position.",
                        verbose_name="visitors may download the original",
                    ),
                ),
                (
                    "size_cap",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The longest side, in pixels. Visitors get nothing finer, and no original that is larger.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(200)],
                        verbose_name="largest public size",
                    ),
                ),
                (
                    "binned_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="moved to the bin"),
                ),
                ("filing_title", models.TextField(db_index=True, editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="added")),
                ("import_key", models.TextField(db_index=True, editable=False)),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("awaited_files", models.JSONField(default=list, editable=False)),
                ("edited_fields", models.JSONField(default=list, editable=False)),
                (
                    "batch",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="items",
                        to="gallery.batch",
                    ),
                ),
                (
                    "category",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="items",
                        to="gallery.category",
                        verbose_name="category",
                    ),
                ),
                (
                    "creators",
                    models.ManyToManyField(
                        related_name="items", through="gallery.Attribution", to="gallery.creator"
                    ),
                ),
            ],
            options={
                "verbose_name": "item",
                "verbose_name_plural": "items",
            },
        ),
        migrations.AddField(
            model_name="creator",
            name="cover",
            field=models.ForeignKey(
                blank=True,
                help_text="Left empty, a cover is chosen for you.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="gallery.item",
                verbose_name="cover",
            ),
        ),
        migrations.AddField(
            model_name="category",
            name="cover",
            field=models.ForeignKey(
                blank=True,
                help_text="Left empty, a cover is chosen for you.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="gallery.item",
                verbose_name="cover",
            ),
        ),
        migrations.AddField(
            model_name="attribution",
            name="item",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="attributions", to="gallery.item"
            ),
        ),
        migrations.CreateModel(
            name="BinnedItem",
            fields=[],
            options={
                "verbose_name": "item in the bin",
                "verbose_name_plural": "bin",
                "proxy": True,
                "default_permissions": ["view", "change", "delete"],
                "indexes": [],
                "constraints": [],
            },
            bases=("gallery.item",),
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("archive", "Archive"),
                            ("trial", "Trial"),
                            ("catalogue", "Catalogue"),
                            ("vocabulary", "Vocabulary"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("queued", models.BooleanField(default=False)),
                ("starts", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("preview", models.JSONField(default=dict)),
                ("mapping", models.JSONField(default=list)),
                ("visibility", models.CharField(blank=True, max_length=10)),
                ("version", models.PositiveIntegerField(default=0)),
                ("forecast", models.JSONField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="gallery.batch"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0, verbose_name="position")),
                ("page", models.PositiveIntegerField(default=0, editable=False)),
                ("width", models.PositiveIntegerField(editable=False)),
                ("height", models.PositiveIntegerField(editable=False)),
                (
                    "retired_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="replaced or removed"),
                ),
                ("path", models.TextField(editable=False, verbose_name="file")),
                (
                    "file_stamp",
                    models.CharField(
                        editable=False, help_text="Differs once the file has changed.", max_length=60
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="gallery.item",
                        verbose_name="item",
                    ),
                ),
                (
                    "original",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pictures",
                        to="gallery.original",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pictures",
                        to="gallery.source",
                    ),
                ),
            ],
            options={
                "verbose_name": "picture",
                "verbose_name_plural": "pictures",
                "ordering": ["position", "page", "pk"],
            },
        ),
        migrations.AddField(
            model_name="item",
            name="first_picture",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="gallery.picture",
            ),
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("skipped", "Skipped"), ("conflict", "Conflict"), ("note", "Note")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("about", models.TextField(verbose_name="file or record")),
                ("message", models.TextField(verbose_name="message")),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remarks",
                        to="gallery.batch",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True, verbose_name="when")),
                ("changes", models.JSONField()),
                (
                    "batch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="revisions",
                        to="gallery.batch",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="gallery.item",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="by",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Subject",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=500, verbose_name="name")),
                ("key", models.TextField(db_index=True, editable=False)),
                ("slug", models.SlugField(editable=False, max_length=80, unique=True)),
                ("description", models.TextField(blank=True, verbose_name="description")),
                ("uri", models.CharField(blank=True, db_index=True, max_length=500, verbose_name="URI")),
                (
                    "is_blocked",
                    models.BooleanField(
                        default=False,
                        help_text="The machine never suggests this subject, or any that is part of it.",
                        verbose_name="blocked",
                    ),
                ),
                ("shipped_as", models.CharField(blank=True, editable=False, max_length=100)),
                (
                    "cover",
                    models.ForeignKey(
                        blank=True,
                        help_text="Left empty, a cover is chosen for you.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="gallery.item",
                        verbose_name="cover",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="children",
                        to="gallery.subject",
                        verbose_name="part of",
                    ),
                ),
            ],
            options={
                "verbose_name": "subject",
                "verbose_name_plural": "subjects",
            },
        ),
        migrations.CreateModel(
            name="SubjectLabel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=500, verbose_name="text")),
                ("key", models.TextField(db_index=True, editable=False)),
                ("language", models.CharField(blank=True, max_length=35, verbose_name="language")),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="gallery.subject",
                    ),
                ),
            ],
            options={
                "verbose_name": "other name",
                "verbose_name_plural": "other names",
            },
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("confidence", models.FloatField(verbose_name="confidence")),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("open", "Not reviewed"),
                            ("accepted", "Accepted"),
                            ("rejected", "Rejected"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="verdict",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="gallery.item",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="gallery.subject",
                        verbose_name="subject",
                    ),
                ),
            ],
            options={
                "verbose_name": "suggested subject",
                "verbose_name_plural": "suggested subjects",
            },
        ),
        migrations.CreateModel(
            name="Tagging",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="taggings",
                        to="gallery.item",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="gallery.subject",
                        verbose_name="subject",
                    ),
                ),
            ],
            options={
                "verbose_name": "subject",
                "verbose_name_plural": "subjects",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="item",
            name="subjects",
            field=models.ManyToManyField(
                related_name="items", through="gallery.Tagging", to="gallery.subject"
            ),
        ),
        migrations.AddConstraint(
            model_name="attribution",
            constraint=models.UniqueConstraint(fields=("item", "creator"), name="one_attribution"),
        ),
        migrations.AddIndex(
            model_name="picture",
            index=models.Index(fields=["path", "source"], name="gallery_pic_path_47484a_idx"),
        ),
        migrations.AddConstraint(
            model_name="suggestion",
            constraint=models.UniqueConstraint(fields=("item", "subject"), name="one_suggestion"),
        ),
        migrations.AddConstraint(
            model_name="tagging",
            constraint=models.UniqueConstraint(fields=("item", "subject"), name="one_tagging"),
        ),
    ]
