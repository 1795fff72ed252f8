"""The `likeness` command: Django's own, on a home that is always ready."""

import gc
import io
import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from gallery import locks, wakeups
from search.serving.children import follow_parent

NEEDS_NO_DATABASE = {"help", "--help", "-h", "version", "--version", "check", "makemigrations", "migrate"}
COMPUTES_ALONE = {"train", "evaluate"}
OBJECTS_PER_COLLECTION = 20_000
"""At Python's usual 700, looking for garbage takes much of a start and of a large import."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "cbirsite.settings"
    if not COMPUTES_ALONE.intersection(sys.argv[1:2]):
        # Pictures and visitors have a thread each. OpenBLAS's own would spin while they wait for a core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    follow_parent()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        django.setup()
        if sys.argv[1:] and sys.argv[1] not in NEEDS_NO_DATABASE:
            migrate_home()
        execute_from_command_line(["likeness", *sys.argv[1:]])
        wakeups.wake_a_worker()
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the command again to carry on.")
    except (OSError, DatabaseError, ImproperlyConfigured) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(
            f"Likeness had to stop: {error}. What was finished is kept; run the command again to carry on."
        )


def migrate_home() -> None:
    with locks.exclusive("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()) or not settings.READY_MARK.exists():
            # The mark outlasts the signal handlers that follow the migrations, should they be interrupted.
            settings.READY_MARK.unlink(missing_ok=True)
            call_command("migrate", verbosity=0)
            settings.READY_MARK.touch()
