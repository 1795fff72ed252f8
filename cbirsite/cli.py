"""The `likeness` command: Django's own, on a home that is always ready."""

import io
import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from cbirsite.tuning import tune_process
from gallery import locks, wakeups
from search.serving.children import follow_parent

NEEDS_NO_DATABASE = {"help", "--help", "-h", "version", "--version", "check", "makemigrations", "migrate"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "cbirsite.settings"
    tune_process("".join(sys.argv[1:2]))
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
