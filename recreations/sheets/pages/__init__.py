"""A sheet as its readers meet it."""
