"""A backup is a zip that any later release can restore, into either database.

    manifest.json            the format, the migrations that had been applied, and a Manifest
    tables/app.model.jsonl   a row a line
    blobs/...                large files, under their names in storage

Both directions use the models as those migrations left them, and not as today's code has them.
"""

import base64
import contextlib
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import date, datetime, time
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Q
from django.utils import timezone

from puzzles.jobs.models import Computation
from puzzles.models import Blob, Revision
from puzzles.models.blob import FOLDER
from puzzles.services.batches import batched

FORMAT = 2
BATCH = 500
# In a backup made by 1.0, the rate counters are `puzzles.tally`.
TRANSIENT_TABLES = {"jobs.brokermessage", "jobs.worker", "puzzles.ratecounter", "puzzles.tally"}
# These would sign the holder of a backup in, here or at a platform. So would the secret key.
CREDENTIALS = {"authtoken.token", "schools.key", "schools.launch", "sessions.session"}
MANIFEST = "manifest.json"
# What zipfile and json raise, by where the damage lies.
DAMAGE_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError),
    *(KeyError, RuntimeError, TypeError, ValueError),
)

Migration = tuple[str, str]


class BackupError(CommandError):
    pass


@dataclass(frozen=True)
class Manifest:
    made_at: datetime
    database: str | None
    """When it was first migrated, which tells it from any other, even one restored from it."""
    is_empty: bool

    @property
    def series(self) -> tuple[str | None, bool]:
        """Backups of another database, or of one with no users, must not push out real ones."""
        return self.database, self.is_empty


def manifest_of(path: Path) -> Manifest | None:
    """None for anything but a backup."""
    if not path.is_file():
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            stored = json.loads(archive.read(MANIFEST))
            if stored["format"] == 1 and stored["migrations"]:
                made_at = datetime(*archive.getinfo(MANIFEST).date_time).astimezone()
                return Manifest(made_at, None, is_empty=False)
        made_at = datetime.fromisoformat(stored["made_at"])
        return Manifest(made_at, stored["database"], stored["is_empty"])
    except PermissionError:
        raise BackupError(f"Cannot read {path}: it belongs to another user.") from None
    except DAMAGE_ERRORS:
        return None


def write_backup(path: Path, earlier: list[Path]) -> tuple[Manifest, list[str]]:
    """Safe while the site runs: rows come from one snapshot, and files never change.

    Also returns a line about each file that storage has lost.
    """
    path.touch(mode=0o600, exist_ok=False)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, _snapshot():
        records = MigrationRecorder(connection).applied_migrations()
        if not records:
            raise BackupError("This database is empty: there is nothing to back up.")
        applied = sorted(records)
        first = min(record.applied for record in records.values())
        manifest = Manifest(timezone.now(), first.isoformat(), is_empty=not _has_users())
        stored = {"format": FORMAT, "migrations": applied, **asdict(manifest)}
        archive.writestr(MANIFEST, json.dumps(stored, default=_encode))
        _write_tables(archive, applied)
        return manifest, _write_files(archive, earlier)


def _write_tables(archive: zipfile.ZipFile, applied: list[Migration]) -> None:
    for label, model in _models(applied).items():
        with archive.open(f"tables/{label}.jsonl", "w", force_zip64=True) as table:
            for row in model._base_manager.order_by("pk").values().iterator(BATCH):
                table.write(json.dumps(row, default=_encode).encode() + b"\n")


def _write_files(archive: zipfile.ZipFile, earlier: list[Path]) -> list[str]:
    missing = []
    for blob in _blobs_in_files():
        try:
            content = blob.read()
        except OSError:
            is_kept = any(_carry_over(blob.path, old, archive) for old in earlier)
            missing.append(_describe(blob) + ("; kept from an earlier backup" if is_kept else ""))
        else:
            archive.writestr(blob.path, content)
    return missing


def _carry_over(name: str, earlier: Path, archive: zipfile.ZipFile) -> bool:
    """A backup that will be removed in its turn may hold the only copy."""
    try:
        with zipfile.ZipFile(earlier) as old:
            content = old.read(name)
    except DAMAGE_ERRORS:
        return False
    archive.writestr(name, content)
    return True


def _blobs_in_files() -> list[Blob]:
    digests = Blob.objects.filter(inline=None).values_list("pk", flat=True)
    return [Blob(digest=digest) for digest in digests]


def _describe(blob: Blob) -> str:
    """By titles and not by ids, which are links."""
    revisions = Revision.objects.filter(Q(source=blob) | Q(canonical=blob) | Q(picture=blob))
    results = Computation.objects.filter(Q(value=blob) | Q(attachments__blob=blob))
    puzzles = revisions.values_list("title", "puzzle__owner__username")[:3]
    users = [f"the puzzle “{title}” of {owner or 'nobody'}" for title, owner in puzzles]
    users += [f"the result {task} #{key}" for task, key in results.values_list("task", "pk")[:3]]
    return ", ".join([blob.path, *dict.fromkeys(users)])


def restore(backup: IO[bytes]) -> list[str]:
    """Returns a line about each file that is in neither the backup nor storage."""
    archive, applied = _open(backup)
    with archive:
        _empty_the_database()
        last_of_each_app = list(dict(sorted(applied)).items())
        MigrationExecutor(connection).migrate(last_of_each_app)
        for name in archive.namelist():
            if name.startswith(f"{FOLDER}/"):
                default_storage.save(name, ContentFile(archive.read(name)))
        tables = _models(applied)
        with transaction.atomic(), connection.cursor() as cursor:
            for label, model in tables.items():
                _load(archive, label, model)
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    call_command("migrate", verbosity=0)
    held = set(archive.namelist())
    absent = [blob for blob in _blobs_in_files() if blob.path not in held]
    return [_describe(blob) for blob in absent if not default_storage.exists(blob.path)]


def _open(backup: IO[bytes]) -> tuple[zipfile.ZipFile, list[Migration]]:
    """All of it is read before anything is changed."""
    damaged = BackupError("This is not a backup, or it is damaged. Nothing was changed.")
    try:
        archive = zipfile.ZipFile(backup)
        if archive.testzip():
            raise damaged
        manifest = json.loads(archive.read(MANIFEST))
        applied = [(app, name) for app, name in manifest["migrations"]]
        is_newer = manifest["format"] > FORMAT
    except DAMAGE_ERRORS:
        raise damaged from None
    if is_newer or set(applied) - MigrationLoader(None).disk_migrations.keys():
        raise BackupError("This backup comes from a newer release. Upgrade first.")
    if {f"tables/{label}.jsonl" for label in _models(applied)} - set(archive.namelist()):
        raise damaged
    return archive, applied


def _has_users() -> bool:
    users = apps.get_model(settings.AUTH_USER_MODEL)
    is_present = users._meta.db_table in connection.introspection.table_names()
    return is_present and users._base_manager.exists()


def _empty_the_database() -> None:
    """A site that has been started, but never used, counts as empty."""
    present = set(connection.introspection.table_names())
    if _has_users():
        raise BackupError(
            "This site already has users. Restore into a new database: see docs/operating.md."
        )
    ours = {*connection.introspection.django_table_names(), "django_migrations"}
    with connection.schema_editor() as editor:
        for table in present & ours:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _load(archive: zipfile.ZipFile, label: str, model: Any) -> None:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        field.auto_now = field.auto_now_add = False  # on a copy of the model, made for this
    with archive.open(f"tables/{label}.jsonl") as table:
        rows = (
            model(
                **{name: _decode(fields[name], value) for name, value in json.loads(line).items()}
            )
            for line in table
        )
        for batch in batched(rows, BATCH):
            model._base_manager.bulk_create(batch)


def _models(applied: list[Migration]) -> dict[str, Any]:
    state = MigrationLoader(None).project_state(applied)
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if not model._meta.proxy and model._meta.label_lower not in TRANSIENT_TABLES | CREDENTIALS
    }


def _encode(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _decode(field: Any, value: object) -> object:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return models.Value(None, models.JSONField())
    return None if value is None else field.to_python(value)


@contextlib.contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that only reads, and so holds up no writer."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
