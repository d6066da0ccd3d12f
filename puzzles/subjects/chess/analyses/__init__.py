"""What can be asked of a chessboard."""

MENU = [
    "chess.paths",
    "chess.distances",
    "chess.formula",
    "chess.metric",
    "chess.game",
    "chess.ending",
    "chess.corresponding",
    "chess.review",
    "chess.problem",
    "chess.shortest-mate",
    "chess.dominoes",
    "chess.peaceful",
    "chess.knights-tour",
    "chess.knight-swap",
    "chess.corner-game",
]
