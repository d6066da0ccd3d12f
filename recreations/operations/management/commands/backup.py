from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from recreations.operations import last_backup
from recreations.operations.backup_copies import back_up


class Command(BaseCommand):
    help = "Write the database and the files into a dated zip. The site may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            help="a name such as backup.zip, to which a date is added; or a folder",
        )
        parser.add_argument(
            "--keep",
            type=int,
            default=settings.BACKUPS_KEPT,
            help="how many of this site's dated copies stay (default: %(default)s)",
        )

    def handle(self, *args: Any, file: Path, keep: int, **options: Any) -> None:
        if keep < 1:
            raise CommandError("--keep takes a number from 1.")
        try:
            self._back_up(file, keep)
        except Exception as error:
            last_backup.record(str(error) or type(error).__name__)
            raise
        last_backup.record()

    def _back_up(self, file: Path, keep: int) -> None:
        try:
            outcome = back_up(file, keep)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror or error}.") from None
        done = f"Backed up to {outcome.copy}"
        # Failures, so that cron and systemd tell somebody.
        if outcome.missing:
            summary = f"{done}, but these files are MISSING from the site's storage:"
            raise CommandError("\n  ".join([summary, *outcome.missing]))
        if outcome.latest is None:
            raise CommandError(
                f"{done}, but this site has NO USERS, unlike the last backup, which stays. "
                "Check DATABASE_URL and RECREATIONS_DATA."
            )
        self.stdout.write(f"{done}, which is also {outcome.latest}.")
