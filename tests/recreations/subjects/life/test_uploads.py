import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.stepping import advance
from tests.puzzles.subjects.life.engine.test_mcell_and_zip import PATTERN, SPARK, zipped

pytestmark = pytest.mark.django_db

PUZZLES = "/api/v1/puzzles/"


def test_a_zip_is_stored_with_the_rule_file_that_it_held(api):
    file = SimpleUploadedFile("spark.zip", zipped({"a.rle": PATTERN, "Spark.rule": SPARK}))
    source = api.post(PUZZLES, {"kind": "life", "file": file}, format="multipart").json()["source"]
    assert formats.read(source) == formats.read(PATTERN, rule_table=SPARK)


@pytest.mark.parametrize("rule", ["R2,C3,S5-9,B6-8,N#", "B026/S1", "LifeSuper:S9"])
def test_a_shared_link_previews_a_later_generation(api, client, rule):
    source = f"x = 5, y = 3, rule = {rule}\n5o$2ob2o$5o!"
    url = api.post(PUZZLES, {"kind": "life", "source": source, "visibility": "public"}).json()[
        "url"
    ]
    cells = advance(formats.read(source), 3).population
    counted = "Cells unlike the background" if "B0" in rule else "Live cells"
    assert f"{counted}: {cells}." in client.get(f"{url}?gen=3").text
