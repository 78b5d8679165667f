"""The process that runs checks, cells and milestones. `supervisor.py` is its other end."""
