"""Contests: teams, the clock and the scoreboard."""
