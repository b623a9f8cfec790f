from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from smalt.jobs.models import Job
from smalt.projects.access import fetch


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled by `jobs/job.html`; reloads the page when the job ends."""
    job = fetch(request, Job, pk)
    return render(request, "jobs/progress.html", {"job": job}) if job.active else HttpResponseClientRefresh()


@require_POST
def change(request: HttpRequest, pk: int, how: Callable[[Job], None]) -> HttpResponse:
    how(fetch(request, Job, pk))
    return HttpResponseClientRefresh()
