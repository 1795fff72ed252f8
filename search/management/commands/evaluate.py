from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gallery.ingest import console
from gallery.ingest.report import Report
from search import upkeep
from search.evaluation import tables
from search.evaluation.errors import CannotEvaluate
from search.evaluation.folders import of_folder
from search.evaluation.outcome import Outcome
from search.evaluation.samples import FEWEST_PICTURES, USUAL_PICTURES, of_categories
from search.networks.checkpoints import ModelMissing


class Command(BaseCommand):
    help = "Compare search methods on a labelled folder, or on the portal's categories. Changes nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, nargs="?", help="without one, the portal's categories serve")
        parser.add_argument(
            "--classes", type=Path, help="a table of file and class (default: classes.csv, or the subfolders)"
        )
        parser.add_argument(
            "--methods",
            nargs="+",
            default=["all"],
            metavar="NAME[:MEASURE]",
            help="methods, or all, all-default, all-colour, all-texture, all-shape or all-network (default: "
            "all). The measure may be all, too",
        )
        parser.add_argument(
            "--pictures",
            type=int,
            default=USUAL_PICTURES,
            help="use at most so many, an even share of each class (default: %(default)s)",
        )
        parser.add_argument("--output", type=Path, help="a folder for the tables, as CSV, and the plots")

    def handle(
        self,
        *,
        folder: Path | None,
        classes: Path | None,
        methods: list[str],
        pictures: int,
        output: Path | None,
        **options: Any,
    ) -> None:
        if classes and not folder:
            raise CommandError("--classes needs the folder that holds its pictures.")
        if pictures < FEWEST_PICTURES:
            raise CommandError(f"--pictures must be at least {FEWEST_PICTURES}.")
        if output:
            output.mkdir(parents=True, exist_ok=True)
        report = Report()
        try:
            outcome = self.evaluate(folder, classes, methods, pictures, report)
        except (CannotEvaluate, ModelMissing) as error:
            raise CommandError(console.printable(error)) from error
        finally:
            for remark in report.remarks:
                self.stderr.write(console.printable(remark))
        self.stdout.write(f"{tables.summary(outcome)}\n\n{tables.aligned(tables.by_method(outcome))}")
        if output:
            self.save(outcome, output)
        console.exit_status(report)

    def evaluate(
        self, folder: Path | None, classes: Path | None, methods: list[str], pictures: int, report: Report
    ) -> Outcome:
        from search.evaluation.comparison import compare
        from search.evaluation.contenders import contenders

        entered = contenders(methods)
        with ExitStack() as archives:
            samples = of_folder(folder, classes, archives, report) if folder else of_categories()
            for problem in upkeep.fetch_models([method for each in entered for method in each.methods]):
                self.stderr.write(problem)
            with console.progress_bar("Comparing") as advance:
                return compare(samples, entered, pictures, report, advance)

    def save(self, outcome: Outcome, output: Path) -> None:
        from search.evaluation.plots import plots

        for name, table in tables.SPREADSHEETS.items():
            (output / name).write_bytes(tables.as_csv(table(outcome)))
        for name, plot in plots(outcome).items():
            (output / name).write_text(plot, encoding="utf-8")
        self.stdout.write(f"\nThe tables and plots are in {console.printable(output)}.")
