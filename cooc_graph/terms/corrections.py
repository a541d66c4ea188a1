"""Corrections to the published stop lists of languages other than English."""

# Nouns that those lists hold, but that can be what a text is about.
SUBJECTS = {
    "de": "gott mann mensch menschen mittel ordnung recht rechte rechten suche wissen zeit",
    "es": "acuerdo cuenta empleo estado estados pais poder sal tiempo trabajar trabajo uso valor verdad",
    "fr": "dos essai force mine parole pièce retour sein valeur voie état",
    "it": "citta città consiglio forza futuro gruppo mondo paese posto registrazione stati tempo uomo vita",
    "nl": "weg",
    "pt": "apoio caminho conselho direita estado grupo obra poder povo sistema tempo trabalho valor verdade viagem",
    "ru": (
        "вода война время глаз голова голос город дверь деньги дом дорога друг душа жена женщина жизнь земля книга "
        "комната лицо люди мать машина мир мира москва народ нога окно отец работа ребенок россия рука русский свет "
        "сила советский стол страна улица утро человек"
    ),
}

# Function words of the titles and quotations that turn up in texts of any language.
BORROWED = "the of and for with de du le les et une"
