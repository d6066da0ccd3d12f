"""Random endings, and what Syzygy tables and Stockfish say of them. The benchmarks use this too."""

import chess
import chess.engine

PAWN_SQUARES = range(chess.A2, chess.A8)
OUTCOMES = {2: "win", 1: "win", 0: "draw", -1: "loss", -2: "loss"}
# In centipawns: Stockfish is sure of a win, or sees none.
DECISIVE, LEVEL = 400, 30
# Few structures, so that few tables are built; each has a double step, and two have en passant.
STRUCTURES = [
    {chess.B2: "P", chess.A4: "p"},
    {chess.G5: "P", chess.H7: "p"},
    {chess.A2: "P", chess.B6: "P"},
    {chess.A7: "p", chess.A6: "P"},
]


def placed(material, random):
    while True:
        board = chess.Board.empty()
        kings = random.sample([square for square in chess.SQUARES if square not in material], 2)
        for square, piece in (material | dict(zip(kings, "Kk", strict=True))).items():
            board.set_piece_at(square, chess.Piece.from_symbol(piece))
        board.turn = random.choice(chess.COLORS)
        if board.is_valid():
            return board


def random_ending(random, size, blocked=False, pieces=""):
    """Kings, these pieces and pawns, anywhere. `blocked` pawns stand in pairs, head to head."""
    while True:
        placed = {}
        while blocked and len(placed) + 2 <= size - 2 - len(pieces):
            square = random.choice(PAWN_SQUARES[:-8])
            if not {square, square + 8} & set(placed):
                placed |= {square: "P", square + 8: "p"}
        pawns = random.choices("Pp", k=size - 2 - len(pieces) - len(placed))
        for piece in [*pawns, *pieces, "K", "k"]:
            squares = PAWN_SQUARES if piece in "Pp" else chess.SQUARES
            placed[random.choice([square for square in squares if square not in placed])] = piece
        board = chess.Board.empty()
        board.set_piece_map({at: chess.Piece.from_symbol(piece) for at, piece in placed.items()})
        board.turn = random.choice(chess.COLORS)
        if board.is_valid():
            return board


def syzygy_outcomes(tablebase, board):
    """Of each move, for its maker."""
    outcomes = {}
    for move in list(board.legal_moves):
        san = board.san_and_push(move)
        outcomes[san] = OUTCOMES[-tablebase.probe_wdl(board)]
        board.pop()
    return outcomes


def syzygy_distance(tablebase, board):
    """The winner's moves to conversion, from Syzygy's plies."""
    plies = tablebase.probe_dtz(board)
    if plies > 0:
        return (plies + 1) // 2
    # Syzygy may round plies down to an odd number, which hides a move only from the loser.
    distances = [0]
    for move in [move for move in board.legal_moves if not board.is_zeroing(move)]:
        board.push(move)
        distances.append(syzygy_distance(tablebase, board))
        board.pop()
    return max(distances)


def stockfish_disputes(engine, board, outcome, nodes=(100_000, 3_000_000, 30_000_000)):
    """Whether Stockfish still fails to see a proved outcome after ever longer searches."""
    for limit in nodes:
        found = engine.analyse(board, chess.engine.Limit(nodes=limit), game=object())
        score = found["score"].relative.score(mate_score=100_000)
        agrees = {"win": score > LEVEL, "loss": score < -LEVEL, "draw": abs(score) < DECISIVE}
        if agrees[outcome]:
            return False
    return True
