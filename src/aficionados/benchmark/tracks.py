"""The tracks. On the tasks about characters, a model is ranked only within its own."""

from typing import Literal

Track = Literal["one-context", "whole-cast", "reader"]
ONE_CONTEXT: Track = "one-context"  # a vector depends on nothing but its context
WHOLE_CAST: Track = "whole-cast"  # a model may use its whole call, and nothing from any other
READER: Track = "reader"  # a model sees one whole question, and scores its candidates
TITLES = {ONE_CONTEXT: "One context at a time", WHOLE_CAST: "Whole cast", READER: "Readers"}
