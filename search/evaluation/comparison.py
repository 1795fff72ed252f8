"""Uses each picture in turn as the example, and scores how soon the others of its class come."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from django.utils.translation import gettext as _

from gallery.ingest.report import Report
from search.describing.describer import Progress
from search.evaluation.contenders import Contender
from search.evaluation.errors import CannotEvaluate
from search.evaluation.outcome import DEPTH, Outcome, Score
from search.evaluation.rankings import ByLens, ByMeasure
from search.evaluation.samples import Sample, check_classes, thinned
from search.evaluation.vectors import Described, describe_samples
from search.signals.lenses import LENSES
from search.vision import metrics

MOST_QUERIES = 500


def compare(
    available: Sequence[Sample],
    contenders: Sequence[Contender],
    most_pictures: int,
    report: Report,
    on_progress: Progress,
) -> Outcome:
    """Raises CannotEvaluate. What had to be left out is added to the report."""
    samples = thinned(available, most_pictures)
    check_classes(samples)
    contenders = _runnable(contenders, report)
    methods = list(dict.fromkeys(method for contender in contenders for method in contender.methods))
    steps = len(samples) + len(contenders)
    samples, described = describe_samples(
        samples, methods, report, lambda done, total: on_progress(done, steps)
    )
    check_classes(samples)

    labels = [sample.label for sample in samples]
    sizes = Counter(labels)
    queries = [number for number, label in enumerate(labels) if sizes[label] > 1][:MOST_QUERIES]
    scores = []
    for done, contender in enumerate(contenders, steps - len(contenders)):
        on_progress(done, steps)
        scores.append(_score(contender, [described[method] for method in contender.methods], labels, queries))
    return Outcome(
        available=len(available),
        pictures=len(samples),
        classes=len(sizes),
        queries=len(queries),
        scores=sorted(scores, key=lambda score: -score.average_precision),
        remarks=list(map(str, report.remarks)),
    )


def _runnable(contenders: Sequence[Contender], report: Report) -> list[Contender]:
    runnable = []
    for contender in contenders:
        models = [method.checkpoint for method in contender.methods if method.checkpoint]
        if missing := next((model for model in models if not model.is_present()), None):
            report.skip(contender.name, _("the model %s is missing") % missing.name)
        else:
            runnable.append(contender)
    if not runnable:
        raise CannotEvaluate(_("Each of these methods needs a model that is missing. Run fetch_models."))
    return runnable


def _score(contender: Contender, parts: list[Described], labels: list[str], queries: list[int]) -> Score:
    vectors, classes = [part.vectors for part in parts], np.unique(labels, return_inverse=True)[1]
    lens = LENSES.get(contender.name)
    ranker = ByLens(vectors, lens) if lens else ByMeasure(vectors[0], contender.measure)
    rankings = [classes[ranker.rank(query)] == classes[query] for query in queries]
    trials = [(hits, int(hits.sum())) for hits in rankings]
    by_class = {
        label: metrics.mean_average_precision(
            trial for query, trial in zip(queries, trials, strict=True) if labels[query] == label
        )
        for label in sorted({labels[query] for query in queries})
    }
    return Score(
        name=contender.name,
        measure=contender.measure,
        family=contender.family,
        average_precision=metrics.mean_average_precision(trials),
        precision=fmean(metrics.precision(hits, DEPTH) for hits in rankings),
        recall=fmean(metrics.recall(*trial, DEPTH) for trial in trials),
        f_measure=fmean(metrics.f_measure(*trial, DEPTH) for trial in trials),
        # As in MPEG-7's test, the example counts as its own first result.
        bullseye=fmean(metrics.bullseye(np.append(True, hits), count + 1) for hits, count in trials),
        average_rank=fmean(metrics.average_rank(*trial) for trial in trials),
        curve=np.mean([metrics.precision_recall_curve(*trial) for trial in trials], axis=0).tolist(),
        by_class=by_class,
        milliseconds=sum(part.cost.milliseconds for part in parts),
        size=sum(part.cost.size for part in parts),
        query_milliseconds=ranker.query_costs(),
    )
