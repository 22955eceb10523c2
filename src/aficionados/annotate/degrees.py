"""Degrees of "often" and "more" that several of the cast's rules share."""

REPEATED, HABITUAL = 2, 3  # times that a sign occurs, so that it is no slip
FEW, SEVERAL, COMMON, MANY = 5, 10, 15, 20  # mentions, as degrees of being well known
CLEARLY_MORE, FAR_MORE = 2, 4  # ratios between two counts
DOMINANT = 0.7  # share of the evidence that settles a question
SAME_SCENES = 0.4  # share of scenes that two names of one person have in common
SOME_SCENES = 0.25  # the least such share, where there is other evidence
