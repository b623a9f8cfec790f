"""What the settings take from the machine: the mode, the data folder and the secret."""

import os
import secrets
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from smalt.folders import data_path


def is_server() -> bool:
    mode = os.environ.get("SMALT_MODE") or "local"
    if mode not in ("local", "server"):
        raise ImproperlyConfigured(f"SMALT_MODE is {mode!r}. Set it to local or server.")
    return mode == "server"


def data_folder() -> Path:
    folder = data_path()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def required(name: str, hint: str, shortest: int = 1) -> str:
    if len(value := os.environ.get(name, "").strip(" ,")) < shortest or value == "*":
        raise ImproperlyConfigured(f"Server mode needs {name}: {hint}.")
    return value


def mail_settings(host: str) -> dict[str, object]:
    """From `smtp://`, `smtp+tls://` or `smtp+ssl://user:password@host:port`."""
    if not (address := os.environ.get("SMALT_EMAIL_URL")):
        return {}
    url = urlsplit(address)
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    if url.scheme not in ports or not url.hostname:
        raise ImproperlyConfigured("SMALT_EMAIL_URL must look like smtp+tls://user:password@host:587.")
    return {
        "SENDS_MAIL": True,
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or ports[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtp+ssl",
        "EMAIL_TIMEOUT": 20,
        "DEFAULT_FROM_EMAIL": os.environ.get("SMALT_EMAIL_FROM") or f"smalt@{host}",
    }


def local_secret(folder: Path) -> str:
    """Generated on first use, and readable by its owner alone."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            draft.replace(path)
    return path.read_text()
