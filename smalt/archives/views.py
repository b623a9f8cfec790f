import tempfile

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from smalt.api import FILE_RESPONSE, ProjectViewSet
from smalt.archives.reading import read_archive
from smalt.archives.writing import write_archive
from smalt.projects.access import fetch, user_of
from smalt.projects.api import ProjectSerializer
from smalt.projects.models import Project
from smalt.results.downloads import file_name


def export_project(request: HttpRequest, project_id: int) -> FileResponse:
    project = fetch(request, Project, project_id)
    archive = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write_archive(project, archive)
    archive.seek(0)
    return FileResponse(archive, as_attachment=True, filename=file_name(project.name, "smalt.zip"))


@require_POST
def import_project(request: HttpRequest) -> HttpResponse:
    file = request.FILES.get("file")
    return redirect(read_archive(file.open(), user_of(request)) if file else "projects")


class ArchiveSerializer(serializers.Serializer):
    file = serializers.FileField()


class Archives(ProjectViewSet):
    queryset = Project.objects.all()

    @extend_schema(responses=FILE_RESPONSE)
    def export(self, request: Request, pk: int) -> FileResponse:
        """The whole project as one archive."""
        return export_project(request, pk)

    @extend_schema(request={"multipart/form-data": ArchiveSerializer}, responses={201: ProjectSerializer})
    def restore(self, request: Request) -> Response:
        """Make a new project, owned by the caller, from an archive."""
        project = read_archive(self.validated(ArchiveSerializer)["file"], user_of(request))
        return Response(ProjectSerializer(project).data, status.HTTP_201_CREATED)
