"""The one gate to a project's objects. Strangers get 404, so that they learn nothing of what exists."""

from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from smalt.projects.models import Membership, Project, Rank

M = TypeVar("M", bound=Model)
_READING = ("GET", "HEAD", "OPTIONS")


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def visible(request: HttpRequest, objects: QuerySet[M]) -> QuerySet[M]:
    """Those of the objects, of a model with a `project`, that the user may read."""
    path = "memberships__user" if objects.model is Project else "project__memberships__user"
    return objects.filter(**{path: user_of(request)})


def fetch(request: HttpRequest, model: type[M], pk: int, rank: Rank | None = None) -> M:
    """The object, if the user has the rank in its project: by default a viewer's to read, an editor's to write."""
    objects = model._default_manager.all()
    # In one query, or a job could be seen as ready beside its object's state from before it saved.
    found = get_object_or_404(objects.select_related("job") if hasattr(model, "job") else objects, pk=pk)
    project_id = found.serializable_value("id" if model is Project else "project")
    membership = get_object_or_404(Membership.objects.select_related("project"), project=project_id, user=request.user)
    # Pages take the project's name and the user's rank from here.
    request.membership = membership  # type: ignore[attr-defined]
    if membership.rank < (rank or (Rank.VIEWER if request.method in _READING else Rank.EDITOR)):
        raise PermissionDenied
    return found


def own_project(request: HttpRequest) -> Project:
    """The first project that the user owns, founded if there is none."""
    owned = Project.objects.filter(memberships__user=user_of(request), memberships__rank=Rank.OWNER).order_by("pk")
    if project := owned.first():
        return project
    with transaction.atomic():
        user = User.objects.select_for_update().get(pk=user_of(request).pk)
        return owned.first() or Project.found(_("My library"), user)


def page_context(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"server": settings.SERVER}
    if membership := getattr(request, "membership", None):
        context |= {
            "project": membership.project,
            "may_edit": membership.rank >= Rank.EDITOR,
            "is_owner": membership.rank == Rank.OWNER,
        }
    return context
