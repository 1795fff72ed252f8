from typing import Any

from django.core.management import BaseCommand

from search.explore.arrangements import ARRANGEMENTS
from search.explore.keeping import chart_afresh


class Command(BaseCommand):
    help = "Lay the map out afresh, so that recent pictures shape it too. Links to parts of it go stale."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        for arrangement in ARRANGEMENTS:
            self.stdout.write(f"{arrangement.name}: {chart_afresh(arrangement):,} works")
