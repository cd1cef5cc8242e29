"""The base of the enums that are no sets of flags."""

from enum import IntEnum
from typing import TypeVar

Member = TypeVar("Member", bound="Choice")


class Choice(IntEnum):
    """Where a call wants one, it also takes its name in lower case."""

    @classmethod
    def named(cls: type[Member], name: str) -> Member:
        """The member of that name, in either case."""
        from ._errors import ArgumentError
        if name.upper() in cls.__members__:
            return cls[name.upper()]
        choices = ", ".join(each.lower() for each in cls.__members__)
        raise ArgumentError(f"{name!r} is no {cls.__name__}; the choices are {choices}")
