"""How large a sheet may be."""

from puzzles.engines.limits import MIB, Limit
from puzzles.engines.messages import _

LETTERS = Limit(
    "RECREATIONS_MAX_SHEET_LETTERS",
    100_000,
    _("The sheet has more letters than the limit of %(limit)s."),
)
STEPS = Limit(
    "RECREATIONS_MAX_SHEET_STEPS", 200, _("The sheet has more steps than the limit of %(limit)s.")
)
BLOCKS = Limit(
    "RECREATIONS_MAX_SHEET_BLOCKS",
    1000,
    _("The sheet has more blocks than the limit of %(limit)s."),
)
FIGURES = Limit(
    "RECREATIONS_MAX_SHEET_FIGURES",
    30,
    _("The sheet has more figures than the limit of %(limit)s."),
)
PICTURES = Limit(
    "RECREATIONS_MAX_SHEET_PICTURES",
    50,
    _("The sheet has more pictures than the limit of %(limit)s."),
)
PICTURE_BYTES = Limit(
    "RECREATIONS_MAX_SHEET_PICTURE_BYTES",
    10 * MIB,  # so that a sheet's file, with its pictures, is under the limit on uploads
    _("Together, the sheet's pictures are larger than the limit of %(limit_bytes)s."),
)
MAX_TITLE_LETTERS = 200
MAX_POINTS = 100
MAX_CHOICES = 10
MAX_ACCEPTED = 50
MAX_ANSWER_LETTERS = 200
