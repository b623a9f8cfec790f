"""The Celery application. Jobs are announced by the task's name, so only the worker imports the code that runs them."""

from celery import Celery

RUN_JOB = "smalt.run_job"

app = Celery("smalt")
app.config_from_object("django.conf:settings", namespace="CELERY")
