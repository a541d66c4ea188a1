// Terms, topics, themes and passages as they appear in lists.

const TOPICS_ON_A_PAGE = 20;
const TOPICS_IN_A_COLUMN = 10;
const PASSAGES_ON_A_PAGE = 6;
const VARIATIONS_SHOWN = 8;

const placeOfSubject = (subject) => ({ [subject.kind]: subject.id });
const subjectLink = (subject) => link(placeOfSubject(subject), own(subject.name));
const documentsOf = (item) => countOf(item) !== undefined && counted(countOf(item), "document");
const sizeOf = (subject) =>
  countOf(subject) !== undefined && `${documentsOf(subject)}, ${percent(countOf(subject) / (groupSize() || 1))}`;

const NO_TEXT = "No passage in this file has it";
const termLink = (term, attributes) =>
  leadsToText(term)
    ? el(
        "a.term",
        { href: address({ term: term.name }), title: documentsOf(term) || undefined, ...attributes },
        own(term.name),
      )
    : el("span.term", { title: NO_TEXT, ...attributes }, own(term.name));
const termChips = (some) =>
  el(
    "p.chips",
    some.map((term) => termLink(term)),
  );

// A theme's phrase leads to the term that it is, or else to a search for it: as it stands, or for its words.
function phraseLink(phrase) {
  const term = findTerm(phrase);
  if (term && leadsToText(term)) return termLink(term);
  const words = phrase.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
  const searches = words ? [words.includes(" ") ? `"${words}"` : words, words] : [];
  const search = searches.find((typed) => !isQuoting || hasText(parseQuery(typed)));
  return search ? link({ search }, own(phrase)) : el("span.term", { title: NO_TEXT }, own(phrase));
}

const listed = (names, isMarked) =>
  joined(
    names.map((name) => (isMarked?.(name) ? el("mark", name) : name)),
    ", ",
  );
const notNamed = (words, { name }) => words.filter((word) => !name.split(", ").includes(word));

function otherTerms(topic, isMarked) {
  const names = notNamed(
    topic.terms.map((term) => term.name),
    topic,
  );
  return el(
    "p.terms",
    own(
      listed(
        names.filter((name, i) => i < 16 || isMarked?.(name)),
        isMarked,
      ),
    ),
  );
}

function variationsUnder(topic) {
  const all = ordered(topic.variations);
  const row = (variation) => el("li", subjectLink(variation), " ", el("small", documentsOf(variation)));
  const more =
    all.length > VARIATIONS_SHOWN &&
    el("li", link({ topic: topic.id }, `${number(all.length - VARIATIONS_SHOWN)} more`));
  return (
    all.length > 0 &&
    el(
      "details.variations",
      el("summary", counted(all.length, "variation")),
      el("ul", all.slice(0, VARIATIONS_SHOWN).map(row), more),
    )
  );
}

// `isUnder` says that the list is of one main topic's variations.
const topicRow = (topic, { isMarked, isUnder, figure = documentsOf(topic) } = {}) =>
  el(
    "li",
    el(
      "div",
      el("h3", link({ topic: topic.id }, own(listed(topic.name.split(", "), isMarked)))),
      otherTerms(topic, isMarked),
      topic.main && !isUnder && facts(["A variation of ", subjectLink(topic.main)]),
      variationsUnder(topic),
    ),
    el("div.figures", sparkline(topic), figure),
  );
const topicList = (rows) => el("ol.topics", rows);

// One page of `items`, as `draw` shows it, between links to the pages before and after. `key` has its number in `place`.
function paged(items, size, place, key, draw) {
  const last = Math.max(Math.ceil(items.length / size), 1);
  const page = Math.min(Math.max(parseInt(place[key]) || 1, 1), last);
  const turn = (to, rel, words) =>
    to >= 1 && to <= last
      ? el("a", { href: address({ ...place, [key]: to }), rel, "data-turns": key }, words)
      : el("span", { "aria-disabled": true }, words);
  const pager = () =>
    last > 1 &&
    el(
      "nav.pages",
      { "aria-label": "Pages" },
      turn(page - 1, "prev", "← Previous"),
      `Page ${number(page)} of ${number(last)}`,
      turn(page + 1, "next", "Next →"),
    );
  return [pager(), draw(items.slice((page - 1) * size, page * size)), pager()];
}

const pagedTopics = (found, place, { size = TOPICS_IN_A_COLUMN, ...options } = {}) =>
  paged(found, size, place, "page", (some) => topicList(some.map((topic) => topicRow(topic, options))));

const marked = (parts) => parts.map((part, i) => (i % 2 ? el("mark", part) : part));
const valuesOf = (source) => data.fields.map(({ name }, i) => [name, source.values[i]]).filter(([, value]) => value);

// `place` says what to mark in the whole document, if the reader opens it.
function passage({ source, parts }, { search, term } = {}) {
  const id = ["Document ", el("code", own(source.id))];
  const sought = search ? { search } : term ? { term } : {};
  return el(
    "figure.passage",
    el("blockquote", { dir: "auto" }, marked(parts)),
    el(
      "figcaption",
      joined(
        [
          source.title && el("cite", own(source.title)),
          ...valuesOf(source).map(([name, value]) => el("span.value", own(name), ": ", own(value))),
          source.date && day(source.date),
          source.text === undefined ? id : link({ document: source.id, ...sought }, id, " →"),
        ],
        " · ",
      ),
    ),
  );
}

// Those of `passages` that are of the group. If there are none, the others are shown, so that no page is a dead end.
function pagedPassages(passages, place) {
  const inside = passages.filter(({ source }) => inGroup(source));
  const draw = (some) =>
    el(
      "div.passages",
      some.map((each) => passage(each, place)),
    );
  if (!passages.length) return note("This file has no passage for it.");
  return [
    !inside.length && note("This file has no passage for it from this group. These are from other documents."),
    paged(inside.length ? inside : passages, PASSAGES_ON_A_PAGE, place, "passages", draw),
  ];
}

function topicCard(topic, figure = documentsOf(topic)) {
  const best =
    topic.passages.find(({ source }) => inGroup(source)) ??
    passagesOfSubject(topic).find(({ source }) => inGroup(source));
  return el(
    "li.card",
    el("div.top", facts(figure), sparkline(topic)),
    el("h3", subjectLink(topic)),
    best ? passage(best) : otherTerms(topic),
  );
}

const themeRow = (theme, figure = sizeOf(theme)) =>
  el(
    "div.theme",
    el(
      "div",
      el("h3", !theme.isRest && el("span.rank", theme.id), subjectLink(theme)),
      el("p.terms", own(notNamed(theme.phrases, theme).slice(0, 6).join(", "))),
    ),
    el("div.figures", figure),
  );

// Any subjects, each with a figure.
const subjectList = (rows) =>
  el(
    "ol.topics",
    rows.map(([subject, figure]) =>
      subject.kind === "topic"
        ? topicRow(subject, { figure })
        : el(
            "li",
            el("div", el("h3", subject.kind === "theme" && el("span.rank", subject.id), subjectLink(subject))),
            el("div.figures", figure),
          ),
    ),
  );

// The themes under `parent`, or from the top, down to `depth` levels.
function themeTree(parent, depth) {
  const children = depth > 0 ? present(subthemes(parent)) : [];
  return (
    children.length > 0 &&
    el(
      "ul.tree",
      children.map((theme) => el("li", themeRow(theme), themeTree(theme, depth - 1))),
    )
  );
}
