import pytest
from playwright.sync_api import expect

from tests.browser.chess.boards import open_lab

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.exhaustive]

# A job that never ends, and whose result so far is the tool's whole answer.
ENDLESS = """async () => {
  const { ToolClient, runTool } = await importStatic("lib/tools.js");
  ToolClient.prototype.run = async (request, onProgress, onPartial) => {
    onPartial(await runTool("chess", request));
    onProgress(0.5);
    await new Promise(() => {});
  };
}"""


def test_cancelling_keeps_what_has_been_proved(page):
    board = open_lab(page, "tool=outcomes&source=7k/8/6K1/8/8/8/8/RQN5 w")
    page.evaluate(ENDLESS)
    board.tap("a1", "a8")
    page.locator("[data-does=cancel]").click()
    expect(board.sentence).to_have_text("Checkmate: White has won. The job was cancelled.")
