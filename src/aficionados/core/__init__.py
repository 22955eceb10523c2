"""The records that every layer shares: contexts, works, protocols and selection."""
