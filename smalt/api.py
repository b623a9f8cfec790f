"""What the REST endpoints share."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from smalt.forms import whole_number
from smalt.limits import MAX_ID
from smalt.projects.access import fetch, own_project, visible
from smalt.projects.models import Project

FILE_RESPONSE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}
PROJECT_FILTER = OpenApiParameter("project", int, description="Only this project's.")


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 5000


class AnyAccept(DefaultContentNegotiation):
    """A download's format is in its address, whatever the client says that it accepts."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class IdField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **options)


class ProjectViewSet(GenericViewSet):
    """The objects of the caller's projects. Reading takes a viewer, and anything else an editor."""

    queryset: QuerySet[Any]
    lookup_value_converter = "int"
    pagination_class = Pagination
    content_negotiation_class = AnyAccept

    def get_queryset(self) -> QuerySet[Any]:
        objects = visible(self.request, self.queryset).order_by("pk")
        if "project" in self.request.query_params:
            return objects.filter(project=whole_number(self.request.query_params["project"]))
        return objects

    def get_object(self) -> Any:
        return fetch(self.request, self.queryset.model, self.kwargs["pk"])

    def validated(self, serializer: type[serializers.Serializer[Any]], data: Any = None) -> dict[str, Any]:
        given = serializer(data=self.request.data if data is None else data)
        given.is_valid(raise_exception=True)
        return given.validated_data

    def target_project(self, project: int | None) -> Project:
        """The project named, or else the caller's own."""
        return fetch(self.request, Project, project) if project else own_project(self.request)


class Discarding(ProjectViewSet):
    """For objects that go to the bin."""

    def get_queryset(self) -> QuerySet[Any]:
        return super().get_queryset().filter(deleted=None)

    def destroy(self, request: Request, pk: int) -> Response:
        """Move it to the bin."""
        self.get_object().discard()
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def restore(self, request: Request, pk: int) -> Response:
        """Take it out of the bin."""
        self.get_object().restore()
        return Response(status=204)
