"""One puzzle a day, the same for everyone."""
