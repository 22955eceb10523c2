"""The base class of everything that is read from a user's file or settings."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """An immutable pydantic model that refuses unknown fields, NaN and infinity."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
