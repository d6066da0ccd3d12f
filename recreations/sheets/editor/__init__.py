"""Writing a sheet: step by step or as Markdown, and from many puzzles at once."""
