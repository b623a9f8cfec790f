"""From an experiment's rows to a `Study`, and from its `Result` back to rows."""

import platform
import threading
from collections import defaultdict
from functools import partial
from importlib.metadata import version
from typing import Any
from uuid import UUID

from cachetools import LRUCache, cached
from django.http import Http404, QueryDict

from analysis import __version__
from analysis.method import Progress, Study, ignore_progress
from analysis.result import Result
from analysis.text.document import Document, UserFile
from analysis.text.markup import Markup
from smalt.corpus.markups import markup_of
from smalt.experiments.models import Experiment, Reading, StoredResult
from smalt.jobs.models import Job
from smalt.jobs.queue import Save
from smalt.language import store

LIBRARIES = ("numpy", "scipy", "scikit-learn", "pymorphy3", "pymorphy3-dicts-ru")


def markup_read(reading: Reading) -> Markup:
    markup = markup_of(reading.text, reading.revision)
    return markup if reading.stop is None else markup.excerpt(reading.first, reading.stop)


def study_of(experiment: Experiment, progress: Progress = ignore_progress) -> Study:
    """The texts as they were when the experiment was started. Each is loaded when first used."""
    groups, impostors = defaultdict(list), defaultdict(list)
    for reading in experiment.readings.select_related("text"):
        groups[reading.group].append(
            Document(reading.key, reading.title, reading.author, partial(markup_read, reading), reading.year)
        )
    for number, work in enumerate(experiment.impostors.select_related("text")):
        if work.text:
            # A result may be published, so the method is not told the title.
            load = partial(markup_of, work.text, work.revision)
            impostors[work.author].append(Document(f"impostor-{number}", work.author, work.author, load, work.year))
    files: dict[str, list[UserFile]] = {purpose: [] for purpose in experiment.declaration.files}
    for attachment in experiment.attachments.order_by("pk"):
        files[attachment.purpose].append(UserFile(attachment.name, bytes(attachment.content)))
    return Study(groups.pop("", []), dict(groups), files, progress, impostors=dict(impostors))


def parameters_of(experiment: Experiment) -> Any:
    return experiment.declaration.parameters(**experiment.parameters)


def run_experiment(job: Job, progress: Progress) -> Save:
    experiment = Experiment.objects.get(job=job)
    (result,) = experiment.declaration.run(study_of(experiment, progress), parameters_of(experiment))
    content = result.to_json()
    experiment.answer, experiment.coloured = store(Result.from_json(content).answer), result.colouring is not None
    experiment.versions = {"SMALT": __version__, "Python": platform.python_version()}
    experiment.versions |= {library: version(library) for library in LIBRARIES}

    def save() -> None:
        StoredResult.objects.create(experiment=experiment, content=content)
        experiment.save(update_fields=["answer", "coloured", "versions"])

    return save


def _identity(experiment: Experiment, detail: str = "") -> tuple[UUID, str]:
    return experiment.uid, detail


# A page asks again for each of its figures and tables.
@cached(LRUCache(12), _identity, threading.Lock())
def result_of(experiment: Experiment, detail: str = "") -> Result:
    """The stored result or, given a query string, the method's answer to that follow-up."""
    if not detail:
        stored = StoredResult.objects.filter(experiment=experiment).first()
        if not stored:
            raise Http404
        return Result.from_json(bytes(stored.content))
    if not (follow_up := experiment.declaration.detail):
        raise Http404
    query = {name: str(value) for name, value in QueryDict(detail).items()}
    answer = follow_up(study_of(experiment), parameters_of(experiment), result_of(experiment), query)
    return Result.from_json(answer.to_json())
