"""A small corpus whose topics, trend and oddities are known."""

import random
from datetime import date, timedelta
from itertools import product

SUBJECTS = {
    "river": ["bank", "river", "flood", "shore", "mud", "otter"],
    "lending": ["bank", "loan", "credit", "mortgage", "lender", "deposit"],
    "savings": ["bank", "deposit", "saver", "pension", "annuity", "bond"],
    "disks": ["hard drive", "scsi", "floppy", "jumper", "c++", "r&d"],
    "cars": ["drive", "engine", "wheel", "petrol", "café", "gearbox"],
    "comets": ["comet", "orbit", "tail", "telescope", "nucleus", "halley"],
}
AWKWARD = "=SUM(A1) <script>alert(1)</script> [red] \x1b[31m \"quote\" `tick` 'it'"
LATE = date(2021, 7, 1)


def documents():
    """Each is about one subject, which is its `desk`. Comets are in the news only from LATE on."""
    chance = random.Random(0)
    filler = [f"{a}a{b}o{c}" for a, b, c in product("bdfgklmnprtvz", repeat=3)]

    def text(terms, length=30):
        words = [f"{term}," for term in terms] + chance.choices(filler, k=length)
        return " ".join(chance.sample(words, len(words)))

    rows = []
    for number in range(360):
        day = date(2020, 1, 1) + timedelta(days=2 * number)
        desk = chance.choice(
            [desk for desk in SUBJECTS if desk != "comets" or day >= LATE] + ["comets"] * 2 * (day >= LATE)
        )
        row = {"id": f"{number:03}", "text": text(chance.sample(SUBJECTS[desk], 5)), "date": day.isoformat()}
        rows.append(row | {"desk": desk, "score": number % 5, "shelves": [desk, "all"]})
    rows += [{"id": f"filler {number}", "text": text([]), "desk": "none"} for number in range(900)]
    rows[-1]["text"] = text(SUBJECTS["lending"] + SUBJECTS["savings"])  # It relates the two topics.
    quoted = text(SUBJECTS["river"], 60)
    odd = {
        "=1+1": f"{AWKWARD} Comets: Halley's comet, its orbit, tail and nucleus by telescope. Comet orbit, comet tail.",
        "long": text(SUBJECTS["river"] * 12, 7000),
        "plurals": "Two Hard\nDrives and three Engines, with loans, by the CAFE\u0301.",
        **{f"copy {number}": quoted for number in range(4)},
    }
    return rows + [{"id": id, "text": text, "desk": "odd"} for id, text in odd.items()]
