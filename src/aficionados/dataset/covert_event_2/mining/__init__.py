"""The mining of `covert_event_2`: wider frames, and items that were read before they were kept."""
