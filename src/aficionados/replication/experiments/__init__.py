"""The slow analyses. Each writes one small table, so that the report itself is quick."""
