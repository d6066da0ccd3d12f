from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from recreations.subjects import SubjectConfig


class ChessConfig(SubjectConfig):
    default = True
    name = "recreations.subjects.chess"
    verbose_name = _("Chess")
    article_slug = "chess"
    article_title = _("The geometry of the chessboard")
    lab_title = _("Chess lab")
    question = _("How far is that square?")
    promise = _(
        "On a chessboard circles are square, a detour costs nothing, and a king can run two ways "
        "at once."
    )
    booklet_endings = (".pgn",)
    formats = _(
        "A FEN, a game in PGN or as bare moves, in English or Russian notation, or a drawn board."
    )
    tags = {
        "ending": pgettext_lazy("tag", "ending"),
        "game": pgettext_lazy("tag", "game"),
        "geometry": pgettext_lazy("tag", "geometry"),
        "problem": pgettext_lazy("tag", "problem"),
        "study": pgettext_lazy("tag", "study"),
    }
