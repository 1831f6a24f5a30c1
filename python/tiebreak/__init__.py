"""Runs Tiebreak's programs, decides their verdicts and presents the results."""
