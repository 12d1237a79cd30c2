"""The two faults that a caller can mend."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class InputError(ValueError):
    """A puzzle, file or option cannot be used. The message names the place and the mend."""


class EndpointError(RuntimeError):
    """A model endpoint cannot work as it is set up. The message says what to fix."""


def first_fault(error: "ValidationError") -> str:
    """One line for what pydantic reports in several."""
    fault = error.errors(include_url=False)[0]
    place = ".".join(map(str, fault["loc"]))
    if fault["type"] in ("missing", "missing_argument") and place:
        return f'"{place}" is missing'
    message = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message
