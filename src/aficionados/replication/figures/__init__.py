"""The findings as figures, in colours that colour-blind readers can tell apart."""
