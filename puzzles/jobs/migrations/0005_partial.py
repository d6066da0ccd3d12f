from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0004_animations"),
    ]

    operations = [
        migrations.AddField(
            model_name="computation",
            name="partial",
            field=models.JSONField(help_text="The result so far, while it runs.", null=True),
        ),
    ]
