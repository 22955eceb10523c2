"""Thresholds that several of the rules for grouping names share."""

REPEATED, HABITUAL = 2, 3  # times that a sign occurs, so that it is no slip
CLEARLY_MORE, FAR_MORE = 2, 4  # ratios between two counts
DOMINANT = 0.7  # share of the evidence that settles a question
SAME_SCENES = 0.4  # share of scenes that two names of one person have in common
SOME_SCENES = 0.25  # the least such share, where there is other evidence
SCENES_TELL_ABOVE = 5  # mentions; a rarer name can share no scene with its bearer by chance
DIALOGUE_TELLS_FROM = 10  # mentions from which it means something who says a name, and to whom
