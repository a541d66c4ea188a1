// The results of a search.

const GATHERED = 5;

function queryOrError(typed) {
  try {
    return parseQuery(typed);
  } catch (error) {
    if (error instanceof QueryError) return error;
    throw error;
  }
}

// What was searched, and how much of it matches.
function outcome(count) {
  const among = group ? [" with ", own(group.name)] : [];
  if (isAllWhole) return [el("b", `${counted(count, "document")}`), among, count === 1 ? " matches." : " match."];
  if (!isQuoting) return "This file has no text of the documents, so only names, terms and phrases were searched.";
  const covered = data.whole
    ? `the whole text of ${number(data.whole)} of the ${counted(data.totals.written, "document")}, and passages of others`
    : "the passages that are quoted here, not the whole documents";
  return [
    data.whole ? "Found in " : "Found in the passages of ",
    el("b", counted(count, "document")),
    among,
    `. The search covers names, terms, phrases and ${covered}.`,
  ];
}

// As `cooc-graph search`: those of `subjects` that have the most of the documents.
function gathering(title, subjects, passages) {
  const counts = new Map(subjects.map((subject) => [subject, 0]));
  for (const { source } of passages) {
    for (const subject of source.subjects) if (counts.has(subject)) counts.set(subject, counts.get(subject) + 1);
  }
  const most = [...counts].filter(([subject, count]) => count && !subject.isRest).sort((a, b) => b[1] - a[1]);
  const figure = (subject, count) => `${number(count)} of its ${documentsOf(subject) || "documents"}`;
  const rows = most.slice(0, GATHERED).map(([subject, count]) => [subject, figure(subject, count)]);
  return rows.length > 0 && section(title, "", subjectList(rows));
}

// For a search that found nothing: its words that find something alone, and terms that are spelled much like them.
function nearest(query) {
  const words = [...new Set(query.required.flat().flatMap((phrase) => phrase.words))].slice(0, 8);
  const telling = words.filter((word) => !stopWords.has(word));
  const runs = telling.flatMap((word) => (word.search(FOUND_ANYWHERE) < 0 ? [] : termsInRun(word)));
  const each = Math.ceil(10 / telling.length);
  const near = telling.flatMap((word) => termsNear(word.replace("*", ""), each));
  const offered = new Set([
    ...[...runs, ...telling.map(findTerm)].filter((term) => term?.name && isOffered(term)),
    ...near,
  ]);
  if (offered.size) return section("The nearest terms", "", termChips([...offered]));
  return section("The commonest terms", "None is spelled much like it.", termChips(present(terms).slice(0, 12)));
}

function searchView(place) {
  const typed = place.search.trim();
  const query = queryOrError(typed);
  if (query instanceof QueryError) return [heading("Search", own(typed)), note(query.message)];
  const everywhere = passagesMatching(query);
  const passages = everywhere.filter(({ source }) => inGroup(source));
  const ofNames = queryOfNames(query);
  const { found, isMarked } = topicsNamed(ofNames);
  const term = findTerm(typed);
  const alike = termsLike(typed, 12).map((spelling) => spelling.term);
  const foundCodes = present(named(codes, ofNames)).map((code) => [code, documentsOf(code)]);
  const subjects = [
    foundCodes.length > 0 && section("Codes", "", subjectList(foundCodes)),
    found.length > 0 &&
      section(
        "Topics",
        `${counted(found.length, "topic")} with it in the name or the terms.`,
        pagedTopics(found, place, { isMarked }),
      ),
    isAllWhole && gathering("Themes with the most matches", themes, passages),
    isAllWhole && gathering("Topics with the most matches", mainTopics, passages),
    !isAllWhole && namedThemes(ofNames),
  ].filter(Boolean);
  const isEmpty = !passages.length && !subjects.length;
  const elsewhere =
    everywhere.length > passages.length && el("a", { href: address({ search: typed }, []) }, "Search all documents");
  const head = heading(
    "Search",
    own(typed),
    el("p.facts.outcome", outcome(passages.length), " ", elsewhere),
    alike.length > 0 && termChips(alike),
  );
  if (isEmpty) return [head, note("Nothing here matches this search."), nearest(query)];
  const beside = [subjects, term?.pyramid?.length > 0 && neighboursSection(term)].flat().filter(Boolean);
  return [
    head,
    columns(
      passages.length > 0 && section("Passages", "The best first.", pagedPassages(passages, place)),
      beside.length > 0 && beside,
    ),
  ];
}
