"""A corpus with a known hierarchy: three families of two kinds each."""

import random

FAMILIES = {
    "sky": "telescope orbit observatory astronomer lens night",
    "food": "kitchen recipe oven chef flavour dinner",
    "law": "court judge verdict lawyer appeal witness",
}
KINDS = {
    ("sky", "comets"): "comet tail ice dust nucleus halley",
    ("sky", "stars"): "star nova dwarf fusion helium pulsar",
    ("food", "bread"): "flour yeast dough crust loaf rye",
    ("food", "soup"): "broth onion ladle leek simmer lentil",
    ("law", "crime"): "theft prison fraud police arrest bail",
    ("law", "estate"): "heir testament probate trust deed widow",
}
NOISE = "study note report view case approach method result review survey"


def titles(count=900, seed=0):
    """Titles, and the family and kind of each. Families differ in size."""
    draw = random.Random(seed)
    labels = draw.choices(list(KINDS), weights=[5, 4, 4, 3, 3, 2], k=count)
    texts = []
    for family, kind in labels:
        words = [*draw.sample(FAMILIES[family].split(), 3), *draw.sample(KINDS[family, kind].split(), 3)]
        words.append(draw.choice(NOISE.split()))
        texts.append(" ".join(draw.sample(words, len(words))))
    return texts, labels
