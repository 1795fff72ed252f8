"""A large term's works, in groups."""

import numpy as np
from django.db import models
from numpy.typing import NDArray


class Grouping(models.Model):
    """What was true when it was made. Whoever shows it checks each work and each name again."""

    kind = models.CharField(max_length=10)
    term_id = models.BigIntegerField()
    basis = models.CharField(max_length=16)
    """A digest of what it was made from."""
    groups = models.JSONField()
    """For each: {"size", "cover": item ids, "traits": the pairs of kind and text that name it}."""
    members = models.BinaryField()
    """Item ids as uint32, one group after another."""
    centres = models.BinaryField()
    """A float32 vector for each group."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "term_id"], name="one_grouping")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"groups of {self.kind} {self.term_id}"

    def item_ids(self) -> list[NDArray[np.int64]]:
        """For each group."""
        ends = np.cumsum([group["size"] for group in self.groups])
        return np.split(np.frombuffer(self.members, np.uint32).astype(np.int64), ends[:-1])
