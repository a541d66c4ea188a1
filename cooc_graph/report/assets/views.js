// A function for each kind of place. Each takes the place, as the address gives it, and returns the page's content.

// How many documents a subject or a term has, within the group if there is one.
function extent(item) {
  if (countOf(item) === undefined) return "There was no room in this file for its counts by group";
  const share = groupSize() > 0 && `, ${percent(countOf(item) / groupSize())}`;
  return [
    `In ${number(countOf(item))} of ${counted(groupSize(), "document")}`,
    group && [" with ", own(group.name)],
    share,
  ];
}

const passagesSection = (subject, place) =>
  isQuoting &&
  section(
    "Passages",
    isAllWhole ? "One from each of its documents, the best first." : "From the documents most plainly about it.",
    pagedPassages(passagesOfSubject(subject), place),
  );

function allTopics(place) {
  const all = ordered(mainTopics);
  return [
    heading(
      "Topics",
      "All topics",
      facts(counted(all.length, "main topic"), `the ${group || data.part ? "largest" : "best"} first`),
    ),
    topics.length ? el("section", pagedTopics(all, place, { size: TOPICS_ON_A_PAGE })) : noTopics(),
  ];
}

function topicView(place) {
  const topic = findTopic(place.topic);
  if (!topic) return missing("topic", place.topic);
  // What two topics share is known only for all documents.
  const related = relatedTo(topic)
    .filter((row) => countOf(row.topic) !== 0)
    .map((row) => topicRow(row.topic, group ? {} : { figure: `${number(row.shared)} shared` }));
  const graph = section("Terms", "A line joins terms that occur together. Heavier is more often.", topicGraph(topic));
  const [trend, evidence, variations] = [trendSection(topic), passagesSection(topic, place), ordered(topic.variations)];
  return [
    heading(
      `Topic ${topic.rank}`,
      own(topic.name),
      facts(extent(topic), el("code", topic.id)),
      topic.main && facts(["A variation of ", subjectLink(topic.main)]),
      topic.themes.length > 0 && facts(["Theme: ", joined(topic.themes.map(subjectLink), " › ")]),
    ),
    evidence ? columns(evidence, [graph, trend]) : columns(graph, trend),
    variations.length > 0 &&
      section("Variations", "Its facets and rewordings.", pagedTopics(variations, place, { isUnder: true })),
    related.length > 0 && section("Related topics", "Those that tag the same documents.", topicList(related)),
  ];
}

const allThemes = () => [
  heading("Themes", "The theme tree", themes.length > 0 && facts("Broad subjects, and the narrower ones inside them")),
  themes.length
    ? themeTree(null, 2)
    : note(
        "This corpus had no themes when the report was written. To get them, run ",
        command("themes build"),
        " and write the report again.",
      ),
];

function themeView(place) {
  const theme = themesById.get(place.theme);
  if (!theme) return missing("theme", place.theme);
  const path = [
    link({ themes: "" }, "Themes"),
    ...lineage(theme).slice(0, -1).map(subjectLink),
    !theme.isRest && `Theme ${theme.id}`,
  ];
  const [below, held] = [present(subthemes(theme)), ordered(theme.topics.filter(isMain))];
  return [
    heading(
      joined(path, " › "),
      own(theme.name),
      facts(extent(theme), theme.isRest && "those that are in no theme here"),
    ),
    columns(
      held.length > 0 &&
        section(
          "Topics",
          `${counted(held.length, "main topic")}, the ${group || data.part ? "largest" : "best"} first.`,
          pagedTopics(held, place),
        ),
      [
        below.length > 0 && section("Subthemes", "", shareBars(below)),
        theme.phrases.length > 0 &&
          section("Phrases", "The most typical first.", el("p.chips", theme.phrases.map(phraseLink))),
        passagesSection(theme, place),
        trendSection(theme),
      ],
    ),
  ];
}

const allCodes = () => [
  heading(
    "Codes",
    "The codebook",
    facts("Categories that this report’s author defined. A document may have several, or none."),
  ),
  codes.length ? codeBars(Infinity) : note("This corpus had no codes when the report was written."),
];

function codeView(place) {
  const code = codesById.get(place.code);
  if (!code) return missing("code", place.code);
  return [
    heading(link({ codes: "" }, "Codes"), own(code.name), facts(extent(code))),
    columns(passagesSection(code, place), trendSection(code)),
  ];
}

function neighboursSection(term) {
  const hint = "General terms above, specific ones below, by number of documents. Larger is closer.";
  if (!term.pyramid) return section("Neighbours", "", note("There was no room in this file for this term’s pyramid."));
  if (!term.pyramid.length) return section("Neighbours", "", note("No other term is near this one often enough."));
  return tiersOf(term).length > 0 && section("Neighbours", hint, pyramid(term));
}

function namedThemes(query) {
  const found = present(named(themes, query)).map((theme) => [theme, documentsOf(theme)]);
  return (
    found.length > 0 &&
    section("Themes", "Those that have it in their name or best phrases.", subjectList(found.slice(0, 10)))
  );
}

function termView(place) {
  const term = findTerm(place.term);
  if (!term) return searchView({ search: place.term });
  const { found, isMarked } = topicsNamed(queryOfTerm(term));
  const others = term.forms.slice(1).filter((form) => form.replaceAll(" ", "") !== term.name);
  return [
    heading(
      "Term",
      own(term.name),
      facts(extent(term), others.length > 0 && ["also written ", joined(others.map(own), ", ")]),
    ),
    columns(
      [
        neighboursSection(term),
        found.length > 0 &&
          section(
            "Topics",
            `${counted(found.length, "topic")} with it, alone or in a phrase.`,
            pagedTopics(found, place, { isMarked }),
          ),
        namedThemes(queryOfTerm(term)),
      ],
      isQuoting && section("Passages", "", pagedPassages(passagesOfTerm(term), place)),
    ),
  ];
}

function documentView(place) {
  const source = wholeSources.find(({ id }) => id === place.document);
  if (!source) return missing("document", place.document);
  const of = (kind) => source.subjects.filter((subject) => subject.kind === kind && !subject.main);
  const sought = place.search ? queryOrError(place.search) : place.term && anyOf(findTerm(place.term)?.forms ?? []);
  const query = sought?.required
    ? sought
    : anyOf(of("topic").flatMap((topic) => topic.terms.flatMap((term) => term.forms)));
  const rows = [
    source.date && ["Date", day(source.date)],
    ...valuesOf(source).map((pair) => pair.map(own)),
    of("theme").length > 0 && ["Theme", joined(of("theme").map(subjectLink), " › ")],
    of("code").length > 0 && ["Codes", joined(of("code").map(subjectLink), " · ")],
  ].filter(Boolean);
  return [
    heading(source.title ? ["Document ", own(source.id)] : "Document", own(source.title || source.id)),
    columns(
      section(
        "Text",
        query === sought ? "What you looked for is marked." : of("topic").length > 0 && "Its topics’ terms are marked.",
        el("div.text", { dir: "auto" }, marked(markedParts(source.text, query))),
      ),
      [
        rows.length > 0 &&
          section(
            "About it",
            "",
            el(
              "dl.fields",
              rows.map(([name, value]) => [el("dt", name), el("dd", value)]),
            ),
          ),
        of("topic").length > 0 && section("Topics", "", pagedTopics(of("topic"), place)),
      ],
    ),
  ];
}

const missing = (kind, id) =>
  heading("Not found", `There is no such ${kind} here`, facts(el("code", own(id)), link({}, "Go to the overview")));
