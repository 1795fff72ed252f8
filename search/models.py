"""What search derives from the collection. All of it can be computed again, except the curators' labels."""

from django.db import models

from gallery.models import Picture
from search.covers import models as cover_models  # noqa: F401
from search.describing import models as describing_models  # noqa: F401
from search.evaluation import models as evaluation_models  # noqa: F401
from search.explore import models as explore_models  # noqa: F401
from search.patterns import models as pattern_models  # noqa: F401
from search.samework import models as samework_models  # noqa: F401
from search.subjects import models as subject_models  # noqa: F401


class Description(models.Model):
    """One method's numbers for one picture; none, if the picture could not be read.

    Rows are replaced and never updated, so an index holds exactly those up to a certain id.
    """

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="descriptions", db_index=False)
    method = models.CharField(max_length=50)
    version = models.CharField(max_length=100)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "method"], name="one_description")]
        indexes = [
            models.Index(fields=["method", "version"]),
            models.Index(fields=["method", "version", "data"], condition=models.Q(data=b""), name="failures"),
        ]

    def __str__(self) -> str:
        return f"{self.method} of picture {self.picture_id}"


class Index(models.Model):
    """The folder of files that holds a method's descriptions, up to `last_description`."""

    method = models.CharField(max_length=50, unique=True)
    version = models.CharField(max_length=100)
    folder = models.CharField(max_length=100)
    checksums = models.JSONField()
    last_description = models.BigIntegerField()
    size = models.PositiveIntegerField()
    recall = models.FloatField(null=True)
    holds_deleted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.method


class TextProgress(models.Model):
    """The last change to the collection that the full-text index has taken in. There is one row."""

    last_change = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"up to change {self.last_change}"
