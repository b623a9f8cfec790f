"""The jobs that fetch or read a wordnet, and what a project has installed."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from analysis.messages import InputError, _
from analysis.method import Progress
from analysis.text.document import UserFile
from analysis.wordnet import Wordnet, read_wordnet
from analysis.wordnet.lexicon import PACKED_SUFFIX
from analysis.wordnet.publishers import download
from analysis.wordnet.reading import check_size
from smalt.experiments.models import Attachment
from smalt.experiments.starting import attach
from smalt.jobs.models import ACTIVE, Job, Lane
from smalt.jobs.queue import Handler, Save, enqueue, new_job
from smalt.projects.models import Project

PURPOSE = "wordnet"
UPLOADED = "wordnet upload"
"""The purpose of files that wait for a worker to read them."""


def installed(project: Project) -> QuerySet[Attachment]:
    return project.attachments.filter(purpose=PURPOSE, preselected=True).defer("content")


def jobs_of(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(handler__startswith=f"{__name__}.").order_by("pk")


def start_reading(project: Project, user: User, files: Sequence[UserFile], language: str) -> None:
    if not files:
        raise InputError(_("Choose the wordnet's files first."))
    check_size(sum(len(file.content) for file in files))
    start(project, user, read_upload, language, files)


@transaction.atomic
def start(project: Project, user: User, handler: Handler, language: str, files: Sequence[UserFile] = ()) -> None:
    Project.objects.select_for_update().get(pk=project.pk)
    if jobs_of(project).filter(state__in=ACTIVE).exists():
        raise InputError(_("A wordnet is being installed. Wait for it, or cancel it."))
    project.attachments.filter(purpose=UPLOADED).delete()
    for file in files:
        attach(project, UPLOADED, file)
    enqueue([new_job(project, user, handler, Lane.LONG, language=language)])


def fetch_from_publisher(job: Job, progress: Progress) -> Save:
    return _saving(job.project, download(job.arguments["language"], progress))


def read_upload(job: Job, progress: Progress) -> Save:
    uploaded = job.project.attachments.filter(purpose=UPLOADED).order_by("pk")
    files = [UserFile(each.name, bytes(each.content)) for each in uploaded]
    return _saving(job.project, read_wordnet(files, job.arguments["language"] or None))


def _saving(project: Project, wordnet: Wordnet) -> Save:
    ending = f" ({wordnet.language or '?'}){PACKED_SUFFIX}"
    file = UserFile(wordnet.name + ending, wordnet.to_bytes())

    def save() -> None:
        project.attachments.filter(purpose=UPLOADED).delete()
        for earlier in installed(project).filter(name__endswith=ending):
            uninstall(earlier)
        project.attachments.filter(pk=attach(project, PURPOSE, file).pk).update(preselected=True)

    return save


def uninstall(attachment: Attachment) -> None:
    """The file stays as long as a result needs it to open its pairs or to run again."""
    same = Attachment.objects.filter(pk=attachment.pk)
    same.update(preselected=False)
    same.filter(experiments=None).delete()
