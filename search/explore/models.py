from django.db import models


class StoredChart(models.Model):
    """Where the works lie in one arrangement of the map. A row is replaced and never updated."""

    arrangement = models.CharField(max_length=30)
    audience = models.CharField(max_length=10)
    edition = models.CharField(max_length=32, unique=True)
    data = models.BinaryField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["arrangement", "audience"], name="one_chart")]

    def __str__(self) -> str:
        return f"{self.arrangement}, for a {self.audience}"
