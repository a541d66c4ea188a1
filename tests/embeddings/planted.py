"""Requests to a help desk. Each subject is put in two ways that share no word, so only meaning can join them."""

import random

WORDINGS = {
    "delivery": ("parcel package courier | late delayed overdue", "shipment order mail | undelivered missing waiting"),
    "login": ("password passcode credentials | forgot reset expired", "login username sign-in | locked denied blocked"),
    "price": ("price cost fee | expensive steep overpriced", "bill charge rate | costly pricey unaffordable"),
    "food": ("soup stew broth | salty bland cold", "meal dinner dish | tasteless undercooked greasy"),
}


def requests(count=400, seed=0):
    """Texts, and the subject of each."""
    draw = random.Random(seed)
    subjects = draw.choices(list(WORDINGS), k=count)
    texts = []
    for subject in subjects:
        nouns, states = (draw.sample(words.split(), 2) for words in draw.choice(WORDINGS[subject]).split("|"))
        texts.append(f"The {nouns[0]} is {states[0]}, and my {nouns[1]} is {states[1]}.")
    return texts, subjects
