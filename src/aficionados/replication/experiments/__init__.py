"""The slow analyses. Each saves one small table, so that the report is quick to write again."""
