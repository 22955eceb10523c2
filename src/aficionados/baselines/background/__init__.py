"""Word vectors trained on a background corpus: a corpus that holds none of the test texts."""
