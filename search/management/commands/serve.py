import os
import signal
import sys
from argparse import ArgumentParser
from ipaddress import ip_address
from pathlib import Path
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from gallery.accounts.first_curator import invitation_path
from gallery.ingest.sources import is_web_address
from gallery.models import Item, Tombstone
from gallery.tidying import keep_tidy
from search.serving.children import Children
from search.serving.warming import warm_up
from search.serving.web import listen


class Command(BaseCommand):
    help = "Run the web server and the background worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("source", nargs="?", help="a folder or IIIF address to import while serving")
        parser.add_argument("--catalogue", type=Path, help="that folder's catalogue")
        parser.add_argument(
            "--sample", action="store_true", help="fill an empty portal with the built-in sample"
        )
        parser.add_argument("--no-worker", action="store_true", help="leave the work to `worker` processes")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        first_import = _first_import(options["source"], options["catalogue"], options["sample"])
        if not settings.PUBLIC_URL:
            # Without a public address, a portal that listens beyond this machine cannot know its own names.
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host if _is_loopback(host) else "*"]
        try:
            server = listen(host, port)
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --port."
            ) from error
        address = settings.PUBLIC_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"
        self.stdout.write(f"Likeness is at {address}/ and keeps its data in {settings.HOME}")
        if path := invitation_path():
            self.stdout.write(f"Create the first curator at {address}{path} (the link works once)")
        self.stdout.flush()

        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
        Thread(target=warm_up, daemon=True).start()
        Thread(target=keep_tidy, daemon=True).start()
        with Children() as children:
            if not options["no_worker"]:
                children.keep_running("worker")
            if first_import:
                children.start(*first_import)
            server.run()
        # Python's own exit unloads the networks under any thread that is in them, and then aborts or hangs.
        os._exit(0)


def _first_import(source: str | None, catalogue: Path | None, sample: bool) -> list[str]:
    folder = Path(source) if source and not is_web_address(source) else None
    for path in (folder, catalogue):
        if path and not path.exists():
            raise CommandError(f"{path} does not exist.")
    if source:
        location = str(folder.resolve()) if folder else source
        return ["import_images", location, *([f"--catalogue={catalogue}"] if catalogue else [])]
    if catalogue:
        return ["import_catalogue", str(catalogue.resolve())]
    return (
        ["import_sample"] if sample and not Item.objects.exists() and not Tombstone.objects.exists() else []
    )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
