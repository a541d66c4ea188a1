"""The corpus of planted themes as records, and a codebook for it that uses every kind of rule."""

from tests.themes.planted import titles

TEXTS, LABELS = titles(450)
KIND = {f"d{number}": kind for number, (_, kind) in enumerate(LABELS)}
RECORDS = [{"id": id, "text": text, "wave": n % 3} for n, (id, text) in enumerate(zip(KIND, TEXTS, strict=True))]
RECORDS += [{"id": "blank", "text": " ", "wave": 0}, {"id": "odd", "text": "zebra crossing", "wave": 0}]


def of_kind(kind):
    return [id for id in KIND if KIND[id] == kind]


def having(word):
    return {record["id"] for record in RECORDS if word in record["text"].split()}


def codebook(topic):
    return [
        {"name": "First theme", "themes": "1"},
        {"name": "Topic", "topics": topic},
        {"name": "Yeast", "search": "yeast", "not": min(having("yeast"))},
        {"name": "Soup", "examples": "; ".join(of_kind("soup")[:6])},
        {"name": "Crime", "examples": "; ".join([*of_kind("crime")[:6], "odd"])},
    ]
