"""The web server that `serve` runs: waitress, made to hold a school's devices on a laptop."""
