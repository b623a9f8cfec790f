from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from smalt.api import ProjectViewSet
from smalt.jobs import queue
from smalt.jobs.models import Job, State


class JobFields(serializers.Serializer):
    """For an object that has a `job`."""

    status = serializers.ChoiceField(State.choices, source="job.state", read_only=True)
    progress = serializers.FloatField(source="job.progress", read_only=True)
    error = serializers.CharField(source="job.reason", read_only=True)


class JobSerializer(serializers.ModelSerializer):
    status = serializers.ChoiceField(State.choices, source="state")
    error = serializers.CharField(source="reason")

    class Meta:
        model = Job
        fields = ["id", "status", "progress", "error"]


class Jobs(mixins.RetrieveModelMixin, ProjectViewSet):
    """The background work of a text or an experiment."""

    queryset = Job.objects.all()
    serializer_class = JobSerializer

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: int) -> Response:
        queue.cancel(self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def retry(self, request: Request, pk: int) -> Response:
        queue.retry(self.get_object())
        return self.retrieve(request)
