"""Made-up contents for a map, in which it is known which topics belong together."""

import numpy as np

from cooc_graph.map.contents import Contents, MapTheme, MapTopic

HOSTILE = '</text></script><script>window.ran = 1</script> & "q" \x07 $data'
WORDS = [
    "tariff",
    "WWW Mammoth",
    "高考志愿填报",
    "ill",
    "interstate commerce commission",
    "مرحبا",
    "😀😀",
    "über",
    "한국어",
]


def contents(topics=300, themes=6, subthemes=3, seed=0, dated=True):
    """Topic n is in circle n // 5, whose topics draw on the same 60 documents. Later circles have later dates."""
    chance, circles = np.random.default_rng(seed), -(-topics // 5)
    endings = [f".{sub + 1}" for sub in range(subthemes)] or [""]
    leaves = [f"{top + 1}{ending}" for top in range(themes) for ending in endings]
    theme_of = [str(chance.choice(leaves)) if leaves else "" for _ in range(circles)]

    def name():
        return ", ".join(chance.choice(WORDS, chance.integers(1, 5), replace=False))

    def size(theme):
        return 60 * sum(f"{leaf}.".startswith(f"{theme}.") for leaf in theme_of)

    ids = sorted({*leaves, *(leaf.partition(".")[0] for leaf in leaves)}, key=lambda id: [*map(int, id.split("."))])
    days = np.datetime64("1900-01-01") + 10 * np.arange(60 * circles)
    return Contents.of(
        [MapTopic(f"t{n}", name() if n else HOSTILE, theme_of[n // 5]) for n in range(topics)],
        [MapTheme(id, name(), size(id)) for id in ids],
        [n // 5 * 60 + chance.choice(60, int(3 + 57 * chance.random() ** 3), replace=False) for n in range(topics)],
        days if dated else np.full(len(days), "NaT", "datetime64[D]"),
    )
