from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0013_written_answers"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="is_for_all",
            field=models.BooleanField(default=True, help_text="Or only for the pupils chosen."),
        ),
    ]
