"""What can be asked of a Life pattern."""

MENU = [
    "life.evolve",
    "life.fate",
    "life.population",
    "life.symmetry",
    "life.predecessor",
    "life.collisions",
    "life.factory",
    "life.soups",
    "life.infection",
    "life.line-rule",
]
