"""Someone with a folder of patterns."""

import gzip
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import save

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SPARK = "@RULE Spark\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def expect_pattern(page, title, cells):
    expect(page.locator("h1")).to_have_text(title)
    expect(page.locator("[data-population]")).to_have_text(str(cells))


def test_leafing_through_a_folder_and_exporting_back(page, tmp_path):
    (tmp_path / "1.5.rle").write_text("#O Guy\n#C It flies.\nx = 3, y = 3\nbo$2bo$3o!")
    (tmp_path / "2.mcl").write_text("#MCell 4.20\n#GAME Margolus\n#L 3A")
    (tmp_path / "10.rle.gz").write_bytes(gzip.compress(b"x = 2, y = 1, rule = Spark\n2A!"))
    page.goto("/lab/life/")
    page.wait_for_selector("lab-folder:defined", state="attached")
    page.get_by_label("Choose a folder").set_input_files(tmp_path)
    expect_pattern(page, "1.5", 5)

    page.get_by_label("Comments").fill("It flies.\nI saw it.")
    page.get_by_role("button", name="Step forward").click()
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="RLE", exact=True).click()
    head = "#CXRLE Pos=0,1 Gen=1\n#O Guy\n#C It flies.\n#C I saw it.\n"
    assert Path(download.value.path()).read_text().startswith(head)

    following = page.get_by_role("button", name="Open the next file")
    status = page.locator("lab-folder [role=status]")
    following.click()
    expect(status).to_contain_text("2.mcl: This MCell file is for the game “Margolus”.")
    following.click()
    expect(status).to_contain_text("“Spark” is not known here")
    page.evaluate(DROP, ["Spark.rule", SPARK])
    expect_pattern(page, "10", 2)

    save(page, "Mine")
    expect(page.locator("#folder-list")).to_have_value(re.compile("10.rle.gz$"))
    following.press("Enter")
    expect_pattern(page, "1.5", 5)
    expect(following).to_be_focused()
    page.get_by_role("button", name="Forget this list").click()
    expect(page.locator("lab-folder")).to_be_hidden()


def test_a_pasted_pattern_brings_its_name_and_rule(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/lab/life/")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    text = "#N Row\nx = 3, y = 1, rule = B36/S23\n3o!"
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")
    expect_pattern(page, "Life lab", 3)
    expect(page.locator("[data-remarks] [name=name]")).to_have_value("Row")
    expect(page.locator("[data-rule-name]")).to_have_text("B36/S23")
