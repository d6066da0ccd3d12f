"""What can be asked of a maze."""

MENU = [
    "maze.solve",
    "maze.network",
    "maze.fill",
    "maze.explore",
    "maze.race",
    "maze.states",
    "maze.euler",
    "maze.walks",
    "maze.trap",
    "maze.doors",
    "maze.round-trip",
    "maze.ferry",
    "maze.jugs",
]
