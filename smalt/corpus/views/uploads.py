from typing import Any

from django.contrib import messages
from django.db.models import Avg, Case, Count, F, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from analysis.text.document import UserFile
from analysis.text.readers import ENCODINGS
from analysis.text.tagset import LANGUAGE_NAMES
from smalt.corpus.forms import ReadingForm
from smalt.corpus.models import Upload
from smalt.corpus.uploads import add_files, duplicates_of
from smalt.forms import page_of
from smalt.jobs.models import ACTIVE, State
from smalt.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_FILES
from smalt.projects.access import fetch, user_of
from smalt.projects.models import Project, Rank


def upload_context() -> dict[str, Any]:
    return {"form": ReadingForm(), "max_bytes": MAX_REQUEST_BYTES, "max_files": MAX_UPLOAD_FILES}


def add_texts(request: HttpRequest, project_id: int) -> HttpResponse:
    project = fetch(request, Project, project_id, Rank.EDITOR)
    form = ReadingForm(request.POST)
    if (files := request.FILES.getlist("files")) and form.is_valid():
        # Django keeps only a file's own name, so the page sends the folders beside it.
        paths = request.POST.getlist("path")
        names = paths if len(paths) == len(files) else [file.name or "" for file in files]
        given = (UserFile(name, file.read()) for name, file in zip(names, files, strict=True))
        return redirect(add_files(project, user_of(request), given, None, **form.cleaned_data))
    if request.method == "POST":
        messages.error(request, _("Choose at least one file."))
    return render(request, "corpus/add_texts.html", upload_context())


def upload(request: HttpRequest, pk: int) -> HttpResponse:
    upload = fetch(request, Upload, pk)
    texts = upload.texts.filter(deleted=None)
    waiting = Q(job__state__in=ACTIVE)
    tally = texts.aggregate(
        total=Count("pk"),
        done=Count("pk", filter=~waiting),
        ready=Count("pk", filter=Q(job__state=State.READY)),
        share=Avg(Case(When(waiting, then=F("job__progress")), default=1.0)),
    )
    context = {"upload": upload, **tally, "unread": tally["done"] - tally["ready"] + len(upload.refusals)}
    if "HX-Request" in request.headers:
        working = tally["done"] < tally["total"]
        return render(request, "corpus/upload_progress.html", context) if working else HttpResponseClientRefresh()
    failed_first = Case(When(job__state=State.FAILED, then=0), default=1)
    page = page_of(request, texts.select_related("job").order_by(failed_first, "pk"), 100)
    duplicates = duplicates_of(list(page))
    rows = [
        (text, LANGUAGE_NAMES.get(text.language, text.language), ENCODINGS.get(text.encoding), duplicates.get(text.pk))
        for text in page
    ]
    return render(request, "corpus/upload.html", context | {"page": page, "rows": rows})
