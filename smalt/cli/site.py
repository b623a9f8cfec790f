"""What the commands that use the database share."""

import sys
from contextlib import AbstractContextManager, nullcontext

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from filelock import FileLock, Timeout

from smalt.backups import keep_a_copy

MIGRATION_LOCK = 1861


def set_up() -> None:
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"smalt: {error}")


def migrate() -> None:
    """Bring the database up to date, one process at a time."""
    try:
        if settings.SERVER:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            _migrate()
        else:
            with FileLock(settings.DATA_DIR / "migrate.lock"):
                _migrate()
    except OperationalError as error:
        sys.exit(f"smalt: the database cannot be opened: {error}")
    finally:
        connection.close()


def lock_the_data() -> AbstractContextManager[object]:
    """Held by the one process that may serve or replace the local library."""
    try:
        return nullcontext() if settings.SERVER else FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except Timeout:
        sys.exit(f"smalt: `smalt serve` is already running on {settings.DATA_DIR}. Use it, or stop it first.")


def _migrate() -> None:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        sys.exit("smalt: this library was last opened by a newer SMALT. Upgrade to open it.")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            print(f"The library was copied to {keep_a_copy('before-upgrade')} before its upgrade.", file=sys.stderr)
        call_command("migrate", verbosity=0, skip_checks=True)
