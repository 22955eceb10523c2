"""Reference models, and controls that show what a model scores with no grasp of meaning."""
