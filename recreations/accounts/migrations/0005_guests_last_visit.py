"""A guest's work now lasts from their last visit, which was not recorded before."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def count_from_now(apps: Any, schema_editor: Any) -> None:
    apps.get_model("accounts", "User").objects.filter(is_guest=True).update(
        last_login=timezone.now()
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_fold_names")]

    operations = [migrations.RunPython(count_from_now, migrations.RunPython.noop)]
