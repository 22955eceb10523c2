"""The two tracks, within which models are ranked on the tasks about characters."""

from typing import Literal

Track = Literal["one-context", "whole-cast"]
ONE_CONTEXT: Track = "one-context"  # a vector depends on nothing but its context
WHOLE_CAST: Track = "whole-cast"  # a model may use its whole call, and nothing from any other
TITLES = {ONE_CONTEXT: "One context at a time", WHOLE_CAST: "Whole cast"}
