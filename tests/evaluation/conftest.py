import random

import pytest

import cooc_graph

SUBJECTS = {
    "space": "rocket orbit launch shuttle satellite astronaut",
    "hockey": "goalie puck rink playoff penalty referee",
    "baking": "flour oven dough yeast butter pastry",
}


@pytest.fixture(scope="session")
def records():
    """Documents that each hold four words of one subject, and a rare word."""
    chance, names = random.Random(0), list(SUBJECTS)
    rare = ["".join(chance.choices("bcdfgklmnprtvz", k=6)) + "o" for _ in range(200)]
    subjects = [names[number % len(names)] for number in range(150)]
    texts = [", ".join([*chance.sample(SUBJECTS[subject].split(), 4), chance.choice(rare)]) for subject in subjects]
    return [{"id": f"d{n}", "text": text, "subject": subjects[n]} for n, text in enumerate(texts)]


@pytest.fixture(scope="session")
def texts(records):
    return [record["text"] for record in records]


@pytest.fixture(scope="session")
def labels(records):
    return [record["subject"] for record in records]


@pytest.fixture(scope="session")
def model(texts):
    return cooc_graph.fit(texts)
