"""Run code in throw-away processes, within limits. `runner.py` is the way in."""
