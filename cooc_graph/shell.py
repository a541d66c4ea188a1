"""Writing commands that the user can paste."""

import re
import shlex
import sys
from collections.abc import Iterable


def quoted(argument: str) -> str:
    """`argument` as one word for this system's shell. On Windows, both cmd and PowerShell take double quotes."""
    if sys.platform != "win32":
        return shlex.quote(argument)
    return argument if re.fullmatch(r"[\w+=:./\\-]+", argument) else '"' + argument.replace('"', '""') + '"'


def where_flags(conditions: Iterable[str] | None) -> str:
    """The flags that bring a suggested command back to a part of the corpus."""
    return "".join(f" --where {quoted(condition)}" for condition in conditions or ())
