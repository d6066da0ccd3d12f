from typing import Any

from django.db import migrations, models


def mark_aided(apps: Any, schema_editor: Any) -> None:
    """Only the number of a task's hints was kept, so they count as taken before its answers."""
    attempts = apps.get_model("learning", "Attempt").objects
    attempts.filter(task__hints_taken__gt=0, variant=models.F("task__variant")).update(
        is_aided=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0005_sheets_of_ones_own"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="is_aided",
            field=models.BooleanField(default=False, help_text="A hint or a solution came first."),
        ),
        migrations.AddField(
            model_name="play",
            name="helped_at",
            field=models.DateTimeField(help_text="Of the first hint or solution shown.", null=True),
        ),
        migrations.AddField(
            model_name="variant",
            name="day",
            field=models.DateField(help_text="If it is a daily puzzle.", null=True, unique=True),
        ),
        migrations.RunPython(mark_aided, migrations.RunPython.noop),
    ]
