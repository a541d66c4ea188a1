"""The slow, obvious way to search, which shares no code with the product."""

import unicodedata

import regex

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Hangul}]"
LETTER = rf"[[\p{{L}}\p{{M}}\p{{Nd}}]--{UNSPACED}]"


def bare(text):
    text = regex.sub(r"[^\p{L}\p{M}\p{Nd}\u00ad*]", " ", text)
    text = unicodedata.normalize("NFKD", text).casefold()
    return unicodedata.normalize("NFC", regex.sub("[\u0300-\u036f\u00ad\ufe0f]", "", text))


def has(text, phrase):
    """Whether a bare text has the words of a phrase, each of which may end in *."""
    patterns = []
    for word in regex.findall(rf"{UNSPACED}+|{LETTER}+\*?", bare(phrase), regex.V1):
        if regex.match(UNSPACED, word):
            patterns.append(word)
        else:
            patterns.append(f"(?<!{LETTER}){word.replace('*', f'{LETTER}*')}(?!{LETTER})")
    return regex.search("[ *]*".join(patterns), text, regex.V1) is not None


def scan(texts, required, excluded=()):
    """Whether each text has a phrase of each group of `required`, and none of `excluded`."""
    return [
        all(any(has(text, phrase) for phrase in group) for group in required)
        and not any(has(text, phrase) for phrase in excluded)
        for text in map(bare, texts)
    ]


def typed(required, excluded=()):
    groups = (" OR ".join(f'"{phrase}"' for phrase in group) for group in required)
    return " ".join([*groups, *(f'NOT "{phrase}"' for phrase in excluded)])


SAMPLE = """israel Israel's ISRAELI the of not and s a l'europe Europe u.s. us café CAFE cafe\u0301 cafés Straße strasse
    ﬁsh fish oﬃce office İstanbul istanbul co\u00adop coop covid19 covid-19 19 3.19 1,019 foo_bar bar x² x ＡＢＣ abc
    𝐚𝐛𝐜 Ёлка елка ΟΔΟΣ οδός мир мира कम काम مدرسة
    经济 中国经济 济 iphone手机 カメラ カメ がき か\u3099き かき 경제가 경제 ภาษาไทย ไทย"""
WORDS = SAMPLE.split()
GAPS = [" "] * 8 + [", ", ". ", "\n", "-", ".", "'", "’", ":", "_", "/", "", " ❤️ ", "™ ", "😀", "，", "*", " (", "\\"]


def generated_texts(random, count):
    return [
        "".join(random.choice(WORDS) + random.choice(GAPS) for _ in range(random.randrange(12))) for _ in range(count)
    ]


def generated_query(random):
    def phrase():
        words = random.choices(WORDS, k=random.choice([1, 1, 2]))
        return " ".join(word[:3].rstrip("'._,") + "*" if random.random() < 0.2 else word for word in words)

    required = [[phrase() for _ in range(random.randint(1, 3))] for _ in range(random.choice([0, 1, 1, 1, 1, 2]))]
    return required, [phrase() for _ in range(random.choice([0, 0, 1]) or not required)]
