// The text that is in the file: finding it, and cutting a passage from it.

const PASSAGE_LENGTH = 260;
const HAN = /\p{Script=Han}/u;
const isQuoting = data.sources !== null;
const isAllWhole = data.whole > 0 && data.whole === data.totals.written;

// The holders of all that can be searched: each source that has its whole text, and the passages of the others.
// It is prepared at the first search.
let allTexts;
const searchable = () =>
  (allTexts ??= [...sources.values()].flatMap((source) =>
    source.text === undefined ? source.passages.map((passage) => ({ source, text: passage.parts.join("") })) : source,
  ));
const foldedText = (holder) => (holder.folded ??= fold(holder.text));

// The phrase for a term's form. A negated word has many wordings: "not work" stands for "doesn't really work" too.
function phraseOfForm(form) {
  const [first, ...rest] = form.replaceAll("*", " ").split(" ");
  const word = Object.hasOwn(data.negations, first) && phraseOf(rest.join(" "));
  if (!word) return phraseOf([first, ...rest].join(" "));
  const [negator, filler] = data.negations[first].map((words) => `(?:${words.map(fold).join("|")})\\s+`);
  return {
    ...word,
    pattern: new RegExp(`(?<!\\S)${negator}(?:${filler}){0,${data.mostFillers}}${word.pattern.source}`, "g"),
  };
}
const phrasesOf = (forms) => forms.map(phraseOfForm).filter(Boolean);
const anyOf = (forms) => ({ required: [phrasesOf(forms)], excluded: [], isOfTerms: true });

// Stop words must be there, as in `cooc-graph search`, but marks on them would hide the words that matter.
const stopWords = new Set(data.stopWords.map((word) => fold(word).replaceAll("\t", "")));
function withoutStopWords(query) {
  const required = query.required.filter((phrases) => !phrases.every(({ words }) => stopWords.has(words.join(" "))));
  return query.isOfTerms || !required.length ? query : { ...query, required };
}

// `text`, cut so that every second part is one of `spans`.
const cutAt = (text, spans) => [0, ...spans.flat()].map((start, i, cuts) => text.slice(start, cuts[i + 1]));

// Where a script has no spaces, a term's characters may be only a part of other words. A search finds those too.
let segmenter;
function wholeWordSpans(text, query) {
  const spans = spansIn(withoutStopWords(query), text);
  if (!query.isOfTerms || text.search(HAN) < 0) return spans;
  segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
  const words = segmenter.segment(text);
  const isEdge = (place) => place === text.length || words.containing(place).index === place;
  return spans.filter((span) => span.every(isEdge) && !isInLongerTerm(text, ...span));
}

// The browser's dictionary lacks many names, which the corpus's own terms have. A phrase has a form with spaces.
function isInLongerTerm(text, start, end) {
  const isWord = (name) => termsByName.get(name)?.forms.every((form) => !form.includes(" "));
  const reaches = [0, 1, 2, 3];
  return reaches.some((left) =>
    reaches.some(
      (right) =>
        left + right && left <= start && end + right <= text.length && isWord(text.slice(start - left, end + right)),
    ),
  );
}
const markedParts = (text, query) => cutAt(text, wholeWordSpans(text, query));

// The stretch of a whole text that has the most different matches, with an ellipsis where the text goes on.
function excerpt(text, query) {
  const spans = wholeWordSpans(text, query).slice(0, 500);
  const worth = ([start]) =>
    new Set(
      spans
        .filter(([a, b]) => a >= start && b <= start + 0.8 * PASSAGE_LENGTH)
        .map((span) => fold(text.slice(...span))),
    ).size;
  const worths = spans.map(worth);
  const best = spans[worths.indexOf(Math.max(...worths))]?.[0] ?? 0;
  let start = Math.max(0, Math.min(best - PASSAGE_LENGTH / 5, text.length - PASSAGE_LENGTH));
  let end = start + PASSAGE_LENGTH;
  start -= text.slice(Math.max(start - 15, 0), start).match(/\S*$/)[0].length;
  end += text.slice(end, end + 15).match(/^\S*/)[0].length;
  const line = text
    .slice(start, end)
    .replace(/^\p{Cs}|\p{Cs}$/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  return markedParts(`${start ? "… " : ""}${line}${end < text.length ? " …" : ""}`, query);
}

// A passage that is cut only when it is shown.
const passageFor = (holder, query) => ({
  source: holder.source ?? holder,
  get parts() {
    return (holder.source ? markedParts : excerpt)(holder.text, query);
  },
});

// Those that use the query's phrases most for their length come first, and a text that repeats another comes last.
function bestFirst(holders, query) {
  const seen = new Set();
  const sought = withoutStopWords(query).required.flat();
  // Words that stand side by side, as they were typed, count once more.
  if (query.required.length > 1) sought.push(phraseOf(query.required.flatMap(([{ words }]) => words).join(" ")));
  const scored = holders.map((holder) => {
    const folded = foldedText(holder);
    const uses = sought.map(({ clue, pattern }) => (folded.includes(clue) && folded.match(pattern)?.length) || 0);
    const score = uses.reduce((sum, count) => sum + count / (count + 0.5 + folded.length / 1500), 0);
    // A few words say little, however well they match.
    return { holder, score: seen.has(folded) ? -1 : (seen.add(folded), score * Math.min(folded.length / 80, 1)) };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ holder }) => holder);
}

const oneForEachSource = (passages) => {
  const seen = new Set();
  return passages.filter(({ source }) => !seen.has(source) && seen.add(source));
};

// A passage from each document that matches, the best first.
function passagesMatching(query, isMeant = () => true) {
  const found = searchable().filter((holder) => matches(query, foldedText(holder)) && isMeant(holder));
  return oneForEachSource(bestFirst(found, query).map((holder) => passageFor(holder, query)));
}

const queryOfTerm = (term) => anyOf(term.forms);
const queryOfSubject = (subject) => anyOf(subject.terms?.flatMap((term) => term.forms) ?? subject.phrases ?? []);

function passagesOfTerm(term) {
  const own = examples.has(term.name) ? [examples.get(term.name)] : [];
  const query = queryOfTerm(term);
  // A search passes over the signs in "c++" and "c#", and over the ends of Chinese words.
  const isMeant = ({ text }) =>
    /[+#]/.test(term.name)
      ? text.toLowerCase().includes(term.name)
      : !HAN.test(term.name) || wholeWordSpans(text, query).length;
  const meant = oneForEachSource([...own, ...passagesMatching(query, isMeant)]);
  return meant.length ? meant : passagesMatching({ ...query, isOfTerms: false });
}

// The passages that were chosen for a subject, and then one from each of its other whole documents.
function passagesOfSubject(subject) {
  const query = queryOfSubject(subject);
  const others = bestFirst(subject.members.filter(inGroup), query).map((source) => passageFor(source, query));
  return oneForEachSource([...subject.passages, ...others]);
}

const hasText = (query) => searchable().some((holder) => matches(query, foldedText(holder)));

// Whether a term's page would show any text. Only then is it linked to, unless the file has no text at all.
const leadsToText = (term) =>
  (term.leadsToText ??= !isQuoting || examples.has(term.name) || hasText(queryOfTerm(term)));
