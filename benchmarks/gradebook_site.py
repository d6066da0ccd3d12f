"""The parts of benchmarks/gradebook.py that run inside the site."""

import json
import statistics
import time
from datetime import timedelta
from random import Random

from django.db import transaction
from django.test.utils import override_settings
from django.utils import timezone

from puzzles.services.batches import batched
from recreations.classroom.models import Arrangement, Classroom, Exercise
from recreations.learning.models import Attempt, Task
from tests.recreations.classroom.factories import browser_of, url


@override_settings(ALLOWED_HOSTS=["testserver"])
def time_pages(key):
    """Medians. Nothing about marks is cached, so each request does all the work."""
    classroom = Classroom.objects.get(pk=key)
    teacher = browser_of(classroom.founder)
    pages = {
        "The class's home page": (teacher, url("class", classroom), 3),
        "The gradebook": (teacher, url("gradebook", classroom), 3),
    }
    figures = {}
    for name, (client, address, repeats) in pages.items():
        times = []
        for _ in range(repeats):
            began = time.process_time(), time.perf_counter()
            assert client.get(address, headers={"Accept-Encoding": "gzip"}).status_code == 200
            times.append((time.process_time() - began[0], time.perf_counter() - began[1]))
        figures[name] = [statistics.median(each) for each in zip(*times, strict=True)]
    print(json.dumps(figures))


@transaction.atomic
def vary(key):
    """Due dates, limits, late and poor answers, written ones, own marks, excuses, extensions."""
    classroom, random = Classroom.objects.get(pk=key), Random(1)
    due = timezone.now()
    classroom.assignments.update(due_at=due, late="half", attempts=3)

    def change(rows, fraction, **values):
        keys = list(rows.order_by("pk").values_list("pk", flat=True))
        for batch in batched(random.sample(keys, int(fraction * len(keys))), 500):
            rows.model.objects.filter(pk__in=batch).update(**values)

    attempts = Attempt.objects.filter(task__exercise__assignment__classroom=classroom)
    change(attempts, 0.15, verdict="wrong")
    change(attempts, 0.1, verdict="not-best")
    change(attempts, 0.1, created_at=due + timedelta(hours=1))
    change(attempts, 0.002, is_accepted=True)
    written = Exercise.objects.filter(assignment__classroom=classroom, position=1)
    written.update(name="sheet.explain", points=2)
    attempts = attempts.filter(task__exercise__in=written)
    attempts.update(verdict="received")
    change(attempts.filter(key="0"), 0.3, is_returned=True)
    change(attempts.filter(key="1"), 0.9, share=1)
    change(attempts.filter(key="1"), 0.3, share="0.5")
    change(Task.objects.filter(exercise__assignment__classroom=classroom), 0.02, override="0.5")
    places = Arrangement.objects.filter(assignment__classroom=classroom)
    change(places, 0.02, is_excused=True)
    change(places, 0.02, extended_to=due + timedelta(days=1))
