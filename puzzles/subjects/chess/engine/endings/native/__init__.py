"""The compiled part of the endings solver."""
