import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("gallery", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Annotated",
            fields=[
                (
                    "picture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="gallery.picture",
                    ),
                ),
                ("training_id", models.BigIntegerField()),
                ("search", models.CharField(default="", max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="CaptionStudy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_wanted", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(null=True)),
                ("basis", models.CharField(blank=True, max_length=100)),
                ("examples", models.PositiveIntegerField(default=0)),
                ("scores", models.JSONField(default=list)),
                ("annotator", models.CharField(blank=True, max_length=20)),
                ("arrays", models.BinaryField(default=b"")),
            ],
        ),
        migrations.CreateModel(
            name="Considered",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="gallery.item",
                    ),
                ),
                ("picture_id", models.BigIntegerField()),
                ("version", models.CharField(max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="DuplicatesProgress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_description", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("methods", models.JSONField()),
                ("most_pictures", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="asked for")),
                ("starts", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("outcome", models.JSONField(null=True)),
                ("problem", models.TextField(blank=True)),
            ],
            options={
                "verbose_name": "evaluation",
                "verbose_name_plural": "evaluations",
                "default_permissions": ("view", "add", "delete"),
            },
        ),
        migrations.CreateModel(
            name="Index",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("method", models.CharField(max_length=50, unique=True)),
                ("version", models.CharField(max_length=100)),
                ("folder", models.CharField(max_length=100)),
                ("checksums", models.JSONField()),
                ("last_description", models.BigIntegerField()),
                ("size", models.PositiveIntegerField()),
                ("recall", models.FloatField(null=True)),
                ("holds_deleted", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="LabelChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("picture_id", models.BigIntegerField(unique=True)),
                ("stamp", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="MethodChoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=50, unique=True)),
                ("measure", models.CharField(blank=True, max_length=50)),
            ],
            options={
                "verbose_name": "search method",
                "verbose_name_plural": "search methods",
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.CreateModel(
            name="TextProgress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_change", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Training",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True, verbose_name="when")),
                ("is_thorough", models.BooleanField(default=False)),
                ("classifier", models.CharField(max_length=50, verbose_name="classifier")),
                ("examples", models.PositiveIntegerField(default=0, verbose_name="labels")),
                ("comparison", models.JSONField(default=list)),
                ("classes", models.JSONField(default=list)),
                ("confusion", models.JSONField(default=list)),
                ("mistakes", models.JSONField(default=list)),
                ("rules", models.TextField(blank=True)),
                ("tree", models.TextField(blank=True)),
                ("arrays", models.BinaryField()),
            ],
            options={
                "verbose_name": "training",
                "verbose_name_plural": "trainings",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Grouping",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("term_id", models.BigIntegerField()),
                ("basis", models.CharField(max_length=16)),
                ("groups", models.JSONField()),
                ("members", models.BinaryField()),
                ("centres", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("kind", "term_id"), name="one_grouping")],
            },
        ),
        migrations.CreateModel(
            name="Pattern",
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
                    "is_blocked",
                    models.BooleanField(
                        default=False, help_text="The machine never gives this label.", verbose_name="blocked"
                    ),
                ),
                (
                    "is_held_back",
                    models.BooleanField(
                        default=False,
                        help_text="Visitors see this label only where a curator gave it.",
                        verbose_name="held back",
                    ),
                ),
                (
                    "uses_k_means",
                    models.BooleanField(
                        default=False,
                        help_text="The centre of the examples' largest cluster, in place of their mean.",
                        verbose_name="model vector by k-means",
                    ),
                ),
                ("learned", models.JSONField(default=dict, editable=False)),
                ("curator_vector", models.JSONField(blank=True, default=dict, verbose_name="model vector")),
                (
                    "curator_weights",
                    models.JSONField(blank=True, default=dict, verbose_name="feature weights"),
                ),
                ("curator_ranges", models.JSONField(blank=True, default=dict, verbose_name="allowed ranges")),
                ("curator_location", models.JSONField(blank=True, null=True, verbose_name="location")),
                (
                    "subject",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="patterns",
                        to="gallery.subject",
                        verbose_name="subject",
                    ),
                ),
            ],
            options={
                "verbose_name": "pattern",
                "verbose_name_plural": "patterns",
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Completion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="completions",
                        to="gallery.picture",
                    ),
                ),
                (
                    "pattern",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="completions",
                        to="search.pattern",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Region",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("x", models.FloatField()),
                ("y", models.FloatField()),
                ("width", models.FloatField()),
                ("height", models.FloatField()),
                ("outline", models.JSONField(default=list)),
                ("is_whole", models.BooleanField(default=False, verbose_name="whole picture")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "source",
                    models.CharField(
                        choices=[("curator", "Curator"), ("model", "Machine")],
                        default="curator",
                        max_length=10,
                    ),
                ),
                ("confidence", models.FloatField(default=1)),
                ("is_firm", models.BooleanField(default=True)),
                ("features", models.BinaryField(default=b"")),
                (
                    "made_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pattern",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="search.pattern",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="gallery.picture",
                    ),
                ),
            ],
            options={
                "verbose_name": "label",
                "verbose_name_plural": "labels",
            },
        ),
        migrations.CreateModel(
            name="Rejection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("x", models.FloatField()),
                ("y", models.FloatField()),
                ("width", models.FloatField()),
                ("height", models.FloatField()),
                ("outline", models.JSONField(default=list)),
                ("is_whole", models.BooleanField(default=False, verbose_name="whole picture")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "made_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pattern",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="search.pattern",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="gallery.picture",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("added", models.JSONField(default=dict)),
                ("removed", models.TextField(default="[]")),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredChart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("arrangement", models.CharField(max_length=30)),
                ("audience", models.CharField(max_length=10)),
                ("edition", models.CharField(max_length=32, unique=True)),
                ("data", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("arrangement", "audience"), name="one_chart")
                ],
            },
        ),
        migrations.CreateModel(
            name="Library",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("picked_classifier", models.CharField(blank=True, max_length=50)),
                ("curator_rules", models.TextField(blank=True)),
                ("taught", models.BigIntegerField(default=0)),
                ("learned", models.BigIntegerField(default=0)),
                ("shown", models.BigIntegerField(default=0)),
                ("search", models.CharField(db_default="", max_length=16)),
                (
                    "training",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="search.training",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Description",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("method", models.CharField(max_length=50)),
                ("version", models.CharField(max_length=100)),
                ("data", models.BinaryField()),
                (
                    "picture",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="descriptions",
                        to="gallery.picture",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["method", "version"], name="search_desc_method_eb7ffb_idx"),
                    models.Index(
                        condition=models.Q(("data", b"")),
                        fields=["method", "version", "data"],
                        name="failures",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("picture", "method"), name="one_description")
                ],
            },
        ),
        migrations.CreateModel(
            name="LikelyDuplicate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_outline", models.JSONField(default=list)),
                ("second_outline", models.JSONField(default=list)),
                ("is_identical", models.BooleanField(default=False, verbose_name="identical files")),
                ("agreement", models.FloatField(default=1)),
                ("is_dismissed", models.BooleanField(default=False, verbose_name="not a duplicate")),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="gallery.picture",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="gallery.picture"
                    ),
                ),
            ],
            options={
                "verbose_name": "likely duplicate",
                "verbose_name_plural": "likely duplicates",
                "default_permissions": ("view", "change"),
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second"), name="one_likely_duplicate")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="pattern",
            constraint=models.UniqueConstraint(fields=("key",), name="one_pattern_of_a_name"),
        ),
        migrations.AddConstraint(
            model_name="completion",
            constraint=models.UniqueConstraint(fields=("picture", "pattern"), name="one_completion"),
        ),
        migrations.AddIndex(
            model_name="region",
            index=models.Index(fields=["source", "pattern"], name="search_regi_source_9ea2bc_idx"),
        ),
    ]
