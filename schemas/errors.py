"""What is raised when a user's input is wrong. Each error can be shown in either language."""

from typing import Any

from schemas.messages import Message


class HuapaiError(ValueError):
    """Input that cannot be used. `event` is the record's event at fault, where there is one."""

    code = "invalid"

    def __init__(self, message: Message, event: int | None = None) -> None:
        super().__init__(message, event)
        self.message = message
        self.event = event

    def __str__(self) -> str:
        return str(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.event), self.__dict__


class UnreadableError(HuapaiError):
    """Text or a file that is not in the format."""

    code = "unreadable"


class IllegalError(HuapaiError):
    """A hand or a move that is well written but against the rules."""

    code = "illegal"


class TooLargeError(HuapaiError):
    """Input past one of the limits."""

    code = "too_large"
