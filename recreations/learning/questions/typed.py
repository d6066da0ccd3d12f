"""Reading a number or a word as people type it."""

import re
import unicodedata
from fractions import Fraction

# A Russian keyboard gives letters that only look Latin, as in "е4".
ALIKE = str.maketrans("ёаеорсухвкмнт−–—‐‑⁄’×·", "eaeopcyxbkmht-----/'**", "\u00ad\u200b\ufeff")
QUOTES = '"«»“”„$ '
VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
UNKNOWN = re.compile(r"[^\W\d]=")
GROUPS = r"[1-9]\d{0,2}(?:%s\d{3})+"
WHOLE = rf"(?:{GROUPS % ' '}|\d+)"
DECIMAL = re.compile(rf"{WHOLE}|{WHOLE}?[.,]\d+")
WITH_COMMAS = re.compile(rf"{GROUPS % ','}(?:\.\d+)?")
FRACTION = re.compile(rf"(?:(\d+) )??({WHOLE})/({WHOLE})")


def plain(typed: str) -> str:
    """Without case, outer quotes, a final full stop, or spaces that separate nothing."""
    text = unicodedata.normalize("NFC", typed).casefold()
    text = VULGAR_FRACTION.sub(lambda found: " " + unicodedata.normalize("NFKC", found[0]), text)
    text = " ".join(text.translate(ALIKE).split())
    text = text.strip(QUOTES).removesuffix(".").strip(QUOTES)
    return re.sub(r" ?([^\w ]) ?", r"\1", text)


def numbers(typed: str) -> set[Fraction]:
    """What it may stand for: nothing if it is no number, and two values for "1,250"."""
    if re.search(r"\d, +\d", typed):  # a list
        return set()
    text = plain(typed)
    if named := UNKNOWN.match(text):
        text = text[named.end() :]
    sign = -1 if text.startswith("-") else 1
    text = text[1:] if text.startswith(("-", "+")) else text
    values = set()
    if DECIMAL.fullmatch(text):
        values.add(Fraction(text.replace(" ", "").replace(",", ".")))
    if WITH_COMMAS.fullmatch(text):
        values.add(Fraction(text.replace(",", "")))
    if found := FRACTION.fullmatch(text):
        whole, above, below = (int(part.replace(" ", "")) for part in found.groups("0"))
        if below:
            values.add(whole + Fraction(above, below))
    return {sign * value for value in values}


def matches(typed: str, accepted: str) -> bool:
    meant = numbers(accepted)
    if len(meant) > 1 and plain(accepted).endswith("0"):  # no key has "1,500" for 1.5
        meant = {max(meant, key=abs)}
    return plain(typed) == plain(accepted) or bool(numbers(typed) & meant)
