import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0009_pace"),
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "assignment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="contest",
                        serialize=False,
                        to="classroom.assignment",
                    ),
                ),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        default=40,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="It lasts, in minutes",
                    ),
                ),
                (
                    "frozen_minutes",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(600)],
                        verbose_name="Freeze the scoreboard for the last minutes",
                    ),
                ),
                (
                    "team_size",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(12),
                        ],
                        verbose_name="Pupils in a team, at most",
                    ),
                ),
                (
                    "pupils_choose",
                    models.BooleanField(
                        default=True, verbose_name="Pupils can form their own teams"
                    ),
                ),
                (
                    "row_bonus",
                    models.PositiveSmallIntegerField(
                        default=50,
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="Bonus for a full row",
                    ),
                ),
                ("started_at", models.DateTimeField(null=True)),
                (
                    "frozen_at",
                    models.DateTimeField(
                        help_text="The scoreboard stops at this moment.", null=True
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="arrangement",
            name="step",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="The one that was opened last."
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="mode",
            field=models.CharField(
                choices=[
                    ("own-pace", "At the pupils' own pace"),
                    ("led", "Led by you, step by step"),
                    ("race", "A contest: a race"),
                    ("abaca", "A contest: an abaca"),
                ],
                default="own-pace",
                max_length=10,
                verbose_name="How it runs",
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="revision",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="assignments",
                to="sheets.sheetrevision",
            ),
        ),
        migrations.AddField(
            model_name="exercise",
            name="is_fixed",
            field=models.BooleanField(default=False, help_text="The sheet gives its one instance."),
        ),
        migrations.AddField(
            model_name="exercise",
            name="is_shared",
            field=models.BooleanField(default=False, help_text="One variant for all."),
        ),
        migrations.AddField(
            model_name="exercise",
            name="level",
            field=models.PositiveSmallIntegerField(
                choices=[(1, "Level 1"), (2, "Level 2"), (3, "Level 3")], null=True
            ),
        ),
        migrations.AddField(
            model_name="exercise",
            name="points",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="exercise",
            name="titles",
            field=models.JSONField(default=dict, help_text="By language, or under '' for any."),
        ),
        migrations.AddField(
            model_name="exercise",
            name="topic",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="exercise",
            name="wording",
            field=models.TextField(blank=True, help_text="To find it again in another revision."),
        ),
        migrations.AlterField(
            model_name="exercise",
            name="name",
            field=models.CharField(help_text="Of its type.", max_length=64),
        ),
        migrations.AlterField(
            model_name="exercise",
            name="position",
            field=models.PositiveSmallIntegerField(
                help_text="Its step's number. Empty once an update has taken it out.", null=True
            ),
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="Name of the team")),
                (
                    "changes",
                    models.JSONField(
                        default=dict,
                        help_text="By step: how many, and which member made the last. For the poll.",
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teams",
                        to="classroom.contest",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="arrangement",
            name="team",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="members",
                to="classroom.team",
            ),
        ),
        migrations.DeleteModel(
            name="Fitting",
        ),
    ]
