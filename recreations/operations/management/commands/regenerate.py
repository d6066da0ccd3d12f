import json
import time
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from recreations.stored import Output, all_outputs


class Command(BaseCommand):
    help = "Make the stored outputs again: figures' results, examples' findings, covers and so on."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "what",
            nargs="*",
            help="only entries with these parts in their names: KIND, covers, KIND/findings/SLUG",
        )
        parser.add_argument("--check", action="store_true", help="fail on a change; write nothing")
        parser.add_argument("--list", action="store_true", help="only print the entries' names")

    def handle(self, *args: Any, what: list[str], check: bool, **options: Any) -> None:
        self.verbosity = options["verbosity"]
        outputs = all_outputs()
        names = [
            f"{output.name}/{key}"
            for output in outputs
            for key in {**output.makers(), **output.entries}
        ]
        chosen = {name for name in names if not what}
        for parts in what:
            matching = {name for name in names if f"/{parts.strip('/')}/" in f"/{name}/"}
            if not matching:
                raise CommandError(f"No entry matches “{parts}”. --list prints their names.")
            chosen |= matching
        if options["list"]:
            self.stdout.write("\n".join(name for name in names if name in chosen))
            return
        changed = [name for output in outputs for name in self.update(output, chosen, check)]
        if check and changed:
            raise CommandError(f"Out of date. Run: manage.py regenerate {' '.join(changed)}")
        self.stdout.write(f"Entries made: {len(chosen)}. Changed: {len(changed)}.")

    def update(self, output: Output, chosen: set[str], check: bool) -> list[str]:
        """The names of the chosen entries that were missing, different or no longer wanted."""
        stored, makers = output.entries, output.checkers() if check else output.makers()
        entries, changed = {}, []
        for key in {**makers, **stored}:
            name = f"{output.name}/{key}"
            if name not in chosen:
                if key in stored:
                    entries[key] = stored[key]
                continue
            if key in makers:
                entries[key] = self.make(name, makers[key])
            if (key in entries, entries.get(key)) != (key in stored, stored.get(key)):
                changed.append(name)
                self.stdout.write(f"{name}: changed")
        if changed and not check:
            output.write(entries)
            output.entries = entries
        return changed

    def make(self, name: str, maker: Callable[[], Any]) -> Any:
        began = time.process_time()
        value = json.loads(json.dumps(maker()))  # as it will be read back
        if self.verbosity > 1:
            self.stdout.write(f"{name}: {time.process_time() - began:.1f} s")
        return value
