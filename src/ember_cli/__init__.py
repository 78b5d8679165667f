"""The runner of ember courses. docs/architecture.md is the map."""

__version__ = "0.2.0"
