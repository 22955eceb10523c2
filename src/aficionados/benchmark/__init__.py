"""The harness: from a model and a dataset to a result."""
