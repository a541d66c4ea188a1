"""Save a small model in today's format, with the answers that every later release must get from it.

Run it once for each new version of the format, from the project's root: python -m tests.library.saved.make
"""

import json
from pathlib import Path

import cooc_graph
from cooc_graph.saving.archive import VERSION
from tests.themes.planted import titles

FOLDER = Path(__file__).parent


def answers(model):
    texts, _ = titles(12, seed=1)

    def named(rows):
        return [[[item.id, item.name, round(score, 5)] for item, score in row] for row in rows]

    return {
        "tag": named(model.tag(texts)),
        "place": named(model.themes.place(texts)),
        "documents": model.document_table().select("id", "year", "text", "theme_1_name", "topics")[:12].to_dicts(),
    }


if __name__ == "__main__":
    texts, _ = titles(200)
    model = cooc_graph.fit({"id": f"d{row}", "text": text, "year": 2000 + row % 5} for row, text in enumerate(texts))
    model = model.rename("1", "The sky").rename(model.topics[0], "The best").hide("3", model.topics[1])
    model.save(FOLDER / f"format{VERSION}.cooc")
    (FOLDER / f"format{VERSION}.json").write_text(json.dumps(answers(model)) + "\n")
