"""Times as they were said, and the words that pick out a timer or an alarm."""

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Time(Value):
    pass


class Selector(Value):
    pass


class Sunrise(Value):
    pass
