// From what a reader typed to terms, topics, themes and codes.

// Text without the differences that nobody types: case, accents, hyphens and other punctuation.
const loose = (text) => fold(text).replaceAll("\t", "").replace(/ +/g, " ").trim();
const squeezed = (text) => loose(text).replaceAll(" ", "");

let allSpellings, bySpelling;
const spellings = () =>
  (allSpellings ??= terms.flatMap((term) => term.forms.map((form) => ({ term, form, key: loose(form) }))));

// The term that is named or also written so.
function findTerm(typed) {
  const named = termsByName.get(typed) ?? termsByName.get(typed.trim().normalize("NFC").toLowerCase());
  if (named) return named;
  bySpelling ??= new Map(
    spellings()
      .flatMap(({ term, key }) => (key ? [[key.replaceAll(" ", ""), term]] : []))
      .reverse(),
  );
  return bySpelling.get(squeezed(typed));
}

const isOffered = (term) => countOf(term) !== 0 && leadsToText(term);

// The terms with a spelling that is `typed`, starts with it, has a word that does, or holds it, in that order.
function termsLike(typed, limit) {
  const key = loose(typed);
  const closeness = (text) => [text === key, text.startsWith(key), text.includes(` ${key}`), true].indexOf(true);
  const byCloseness = [[], [], [], []];
  for (const spelling of key ? spellings() : []) {
    if (spelling.key.includes(key)) byCloseness[closeness(spelling.key)].push(spelling);
  }
  const found = new Map();
  for (const spelling of byCloseness.flat().slice(0, 5 * limit)) {
    if (found.size < limit && !found.has(spelling.term) && isOffered(spelling.term)) found.set(spelling.term, spelling);
  }
  return [...found.values()];
}

// The terms that are spelled most like `typed`, by the pairs of letters that they share.
function termsNear(typed, limit) {
  const pairsOf = (text) => [...` ${text}`].map((letter, i, all) => letter + (all[i + 1] ?? " "));
  const wanted = new Set(pairsOf(loose(typed)));
  const near = spellings().flatMap(({ term, key }) => {
    const pairs = pairsOf(key);
    const likeness = (2 * new Set(pairs.filter((pair) => wanted.has(pair))).size) / (pairs.length + wanted.size);
    return likeness >= 0.4 ? { term, likeness } : [];
  });
  const best = new Set(near.sort((a, b) => b.likeness - a.likeness).map(({ term }) => term));
  return [...best]
    .slice(0, 5 * limit)
    .filter(isOffered)
    .slice(0, limit);
}

// A run of characters with no spaces as the longest terms in it, from the left.
function termsInRun(run) {
  const found = [];
  for (let rest = [...run].slice(0, 50); rest.length;) {
    const length = rest.findLastIndex((_, i) => findTerm(rest.slice(0, i + 1).join(""))) + 1;
    if (length) found.push(findTerm(rest.slice(0, length).join("")));
    else found.push({ forms: [rest[0]] });
    rest = rest.slice(length || 1);
  }
  return found;
}

// A query as it applies to lists of terms. Those have no stop words, count a term's forms as one, and have apart what
// Chinese writes in one run.
function queryOfNames(query) {
  const written = (phrase) => phrase.words.join(" ");
  const withForms = (phrase) => [
    phrase,
    ...phrasesOf((!written(phrase).includes("*") && findTerm(written(phrase))?.forms) || []),
  ];
  const required = query.required.flatMap((phrases) => {
    const run = phrases.length === 1 && phrases[0].clue.includes("\t") && written(phrases[0]);
    if (run && !findTerm(run)) return termsInRun(run).map(({ forms }) => phrasesOf(forms));
    return [phrases.flatMap(withForms)];
  });
  return withoutStopWords({ required, excluded: query.excluded.flatMap(withForms) });
}

// A subject's name, terms and phrases. The sign between them keeps a sought phrase from running from one to the next.
function namesOf(subject) {
  const names = [
    ...subject.name.split(", "),
    ...(subject.terms?.flatMap((term) => term.forms) ?? subject.phrases ?? []),
  ];
  return names.map(fold).join(" | ");
}
const named = (subjects, query) => subjects.filter((subject) => matches(query, (subject.names ??= namesOf(subject))));

// As `cooc-graph topics WORD...`: the main topics that match, or else the variations, and which of their terms do.
function topicsNamed(query) {
  const all = ordered(named(topics, query));
  const sought = { required: [query.required.flat()], excluded: [] };
  return { found: all.some(isMain) ? all.filter(isMain) : all, isMarked: (name) => matches(sought, fold(name)) };
}
