import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classroom", "0011_a_sheet_for_each_assignment")]

    operations = [
        *(migrations.RemoveField("assignment", name) for name in ("lesson", "note", "reading")),
        migrations.AlterField(
            model_name="assignment",
            name="revision",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="assignments",
                to="sheets.sheetrevision",
            ),
        ),
    ]
