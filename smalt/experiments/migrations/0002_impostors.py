import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
        ("experiments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="reading",
            name="year",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Impostor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("author", models.CharField(max_length=200)),
                ("year", models.PositiveSmallIntegerField(null=True)),
                (
                    "experiment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="impostors",
                        to="experiments.experiment",
                    ),
                ),
                (
                    "text",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="corpus.text"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
