from typing import Any

from django.core.management import BaseCommand, CommandError

from search.networks.checkpoints import DINO, RESNET, SIGLIP, ModelMissing


class Command(BaseCommand):
    help = "Download every model now, so that the portal needs no network later."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        for checkpoint in (SIGLIP, DINO, RESNET):
            try:
                self.stdout.write(f"{checkpoint.name} is in {checkpoint.fetch()}")
            except ModelMissing as error:
                raise CommandError(error) from error
