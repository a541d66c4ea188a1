"""What a user can change about a topic or a theme: its name, and whether it is shown."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Editable:
    """`mined_name` is the name that it had before the user gave it another, or None if it was not renamed.

    `hidden_by` is None if it is shown. Otherwise it is the id that the user hid: its own, or that of its main topic or
    of a theme above it.
    """

    mined_name: str | None = field(default=None, repr=False)
    hidden_by: str | None = field(default=None, repr=False)

    @property
    def hidden(self) -> bool:
        return self.hidden_by is not None
