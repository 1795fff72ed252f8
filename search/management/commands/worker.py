from threading import Thread
from typing import Any

from django.core.management import BaseCommand

from gallery.tidying import keep_tidy
from search.worker import Worker


class Command(BaseCommand):
    help = "Describe new pictures and keep the indexes current. `serve` starts one of these itself."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        Thread(target=keep_tidy, daemon=True).start()
        Worker().run()
