"""A word's silhouette, in capitals of our own, so that it is the same on every system.

A letter is some strokes of a broad pen. A stroke is a run of points, each an x and a y from 0 to 8.
"""

import unicodedata

import numpy as np
from PIL import Image, ImageDraw

from puzzles.engines.messages import InputError, _, excerpt
from puzzles.subjects.maze.engine.model import Mask

RING = "204062664828060220"
BOWL = "0800405152534404"
LETTERS = {
    "AА": "08204068 1656",
    "BВ": "0800405152534404 4455574808",
    "CС": "6150200206285867",
    "D": "00406266480800",
    "EЕ": "50000858 0444",
    "F": "500008 0444",
    "G": "615020020628486764 6434",
    "HН": "0008 6068 0464",
    "IІ": "0040 2028 0848",
    "JЈ": "205056473818 1807",
    "KК": "0008 602468 0424",
    "L": "000858",
    "MМ": "0800458088",
    "N": "08006860",
    "OО0": RING,
    "PР": "0800506163540404",
    "Q": f"{RING} 4578",
    "R": f"{BOWL} 3468",
    "SЅ": "6150100103145465675818 1807",
    "TТ": "0060 3038",
    "U": "000628486660",
    "V": "003860",
    "W": "0028436880",
    "XХ": "0068 6008",
    "Y": "003460 3438",
    "Z": "00600868",
    "Б": "5000084857554404",
    "Г": "500008",
    "Ґ": "50510108",
    "Д": "080686 8688 16306066",
    "Ё": "52020858 0545 1010 4040",
    "Є": "6150200206285867 0444",
    "Ж": "4048 002408 806488 2464",
    "З3": "0110405153445557481807 2444",
    "И": "00086068",
    "Й": "02086268 2040",
    "Ї": "2328 0848 0343 0000 4040",
    "Л": "0817206068",
    "П": "08006068",
    "У": "0035 60372818",
    "Ў": "0236 62382818 2040",
    "Ф": "4048 2161838466260403 0321",
    "Ц": "000777 5057 7778",
    "Ч": "00031464 6068",
    "Ш": "00088880 4048",
    "Щ": "000787 3037 6067 8788",
    "Ъ": "0020286877746323",
    "Ы": "0008384744 443303 8088",
    "Ь": "00084857544303",
    "Э": "0110406266481807 2464",
    "Ю": "0008 0434 506082866858363250",
    "Я": "6860100103146444 4408",
    "1": "022028 0848",
    "2": "02011040515308 0858",
    "4": "48400565",
    "5": "5000034354574808",
    "6": "502002071848575544 4404",
    "7": "006028",
    "8": "1040515344140301 0110 1405071848575544",
    "9": "083856514010010314 1454",
    "-–—": "0434",
    "+": "0464 3137",
    "!": "0005 0808",
    "?": "0110405152 522425 2828",
    ".": "0808",
    "'’": "0002",
    "♥❤": "4803011020426070818348 2363 4247 1171 3555",
}
STROKES = {letter: drawn.split() for letters, drawn in LETTERS.items() for letter in letters}
MAX_LETTERS = 24
PEN, GAP, HEIGHT = 2.0, 1.5, 8
PIXELS = 12
"""To a unit."""


def silhouette_of(text: str) -> tuple[Mask, float]:
    """Each word on a line of its own; and the height of them all, in heights of a letter."""
    text = unicodedata.normalize("NFC", text).upper().replace("\ufe0f", "")
    if len(text) > MAX_LETTERS:
        raise InputError("word", _("The word may have up to %(most)s letters."), most=MAX_LETTERS)
    lines = [[_strokes(letter) for letter in word] for word in text.split()]
    if not lines:
        raise InputError("word", _("There is nothing here to read."))
    widths = [sum(_width(letter) + PEN + GAP for letter in line) - GAP for line in lines]
    height = len(lines) * (HEIGHT + PEN + GAP) - GAP
    image = Image.new("1", (round(max(widths) * PIXELS), round(height * PIXELS)))
    pen, radius = ImageDraw.Draw(image), PEN * PIXELS / 2
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        left, top = (max(widths) - width + PEN) / 2, number * (HEIGHT + PEN + GAP) + PEN / 2
        for letter in line:
            for stroke in letter:
                pairs = zip(map(int, stroke[::2]), map(int, stroke[1::2]), strict=True)
                points = [((left + x) * PIXELS, (top + y) * PIXELS) for x, y in pairs]
                pen.line(points, 1, round(2 * radius))
                for point in points:
                    pen.circle(point, radius, 1)
            left += _width(letter) + PEN + GAP
    return np.array(image.convert("L")) > 0, height / (HEIGHT + PEN)


def _strokes(letter: str) -> list[str]:
    """A letter with an accent that we cannot draw goes without it."""
    if strokes := STROKES.get(letter) or STROKES.get(unicodedata.normalize("NFD", letter)[0]):
        return strokes
    message = _("“%(sign)s” cannot be drawn. Use Latin or Cyrillic letters and digits.")
    raise InputError("word", message, sign=excerpt(letter))


def _width(strokes: list[str]) -> int:
    return max(int(x) for stroke in strokes for x in stroke[::2])
