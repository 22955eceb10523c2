"""Both papers' analyses, the further runs that test them, and the replication report."""
