"""The result file, and joining results."""
