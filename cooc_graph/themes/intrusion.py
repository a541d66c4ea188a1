"""Questions with which people can judge a hierarchy: in each, one option does not belong."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from cooc_graph.themes.tree import Theme

_OPTIONS = 4
_LEADING = 10


class Sheets(NamedTuple):
    """Rows to write out. Give people the `questions`, whose `answer` is empty, and keep the `key`."""

    questions: list[dict[str, str | int]]
    key: list[dict[str, str | int]]


def intrusion_sheets(themes: Sequence[Theme], seed: int = 0) -> Sheets:
    """A topic-intrusion and a phrase-intrusion question for each theme that allows one, in random order.

    Topic intrusion shows a `parent` theme with up to three of its children and a child of another parent. Phrase
    intrusion shows a theme's three best phrases and a leading phrase of a sibling. A question has the columns
    question, task, parent, option_1 to option_4 and answer. The key has question, task, theme and answer, which is the
    number of the intruding option.
    """
    draw = random.Random(seed)
    asked = []
    for theme in themes:
        children = [other.name for other in themes if other.parent == theme.id]
        nephews = [other.name for other in themes if other.level == theme.level + 1 and other.parent != theme.id]
        shown = draw.sample(children, min(len(children), _OPTIONS - 1))
        asked.append(("topic intrusion", theme, theme.name, shown, [name for name in nephews if name not in children]))

        own = [phrase.name for phrase in theme.phrases]
        siblings = [other for other in themes if other.parent == theme.parent and other.id != theme.id]
        foreign = [phrase.name for other in siblings for phrase in other.phrases[:_LEADING] if phrase.name not in own]
        asked.append(("phrase intrusion", theme, "", own[: _OPTIONS - 1], foreign))
    draw.shuffle(asked)

    sheets = Sheets([], [])
    for task, theme, parent, belonging, intruders in asked:
        if len(belonging) > 1 and intruders:
            intruder = draw.choice(intruders)
            options = draw.sample([*belonging, intruder], len(belonging) + 1)
            row: dict[str, str | int] = {"question": len(sheets.key) + 1, "task": task}
            columns = {f"option_{i + 1}": options[i] if i < len(options) else "" for i in range(_OPTIONS)}
            sheets.questions.append(row | {"parent": parent} | columns | {"answer": ""})
            sheets.key.append(row | {"theme": theme.id, "answer": options.index(intruder) + 1})
    return sheets
