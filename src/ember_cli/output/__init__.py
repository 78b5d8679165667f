"""Text and JSON: how results are worded, laid out and printed."""
