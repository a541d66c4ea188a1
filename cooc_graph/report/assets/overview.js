// The first screen: the map and the themes' shares. Below them is what stands out, in the corpus or in the group.

const MOST_BARS = 16;
const noTopics = () => note("There were no topics when the report was written. ", command("mine"), " finds them.");

// The map is drawn once, and so keeps its zoom and its colours while the reader is elsewhere.
let map, mappedGroup;
const mapElement = el("div.map");
function mapFigure() {
  map ??= drawMap(mapElement, data.map, {
    onOpen: (kind, id) => goTo(address({ [kind]: id })),
    state: history.state?.map,
  });
  if ((mappedGroup ?? null) !== group) {
    const share = groupSize() / data.totals.written;
    map.showGroup(group && { name: group.name, share, documents: (id) => countOf(topicsById.get(id)) });
  }
  mappedGroup = group;
  map.highlight(null);
  return mapElement;
}

// The top themes, or without any, the largest topics.
function contents() {
  const top = subthemes(null);
  if (!top.length) {
    const largest = present(mainTopics).toSorted((a, b) => countOf(b) - countOf(a));
    return largest.length > 0 && section("The largest topics", "", shareBars(largest.slice(0, 12)));
  }
  const bySize = top.toSorted((a, b) => !!a.isRest - !!b.isRest || countOf(b) - countOf(a));
  const shown = bySize.filter((theme, i) => i < MOST_BARS || theme.isRest);
  const drawn = section(
    "Themes",
    "",
    shareBars(shown),
    shown.length < top.length &&
      el("p.more", link({ themes: "" }, `${counted(top.length - shown.length, "smaller theme")} →`)),
  );
  const light = (event) =>
    map?.highlight(event.type.endsWith("out") ? null : (event.target.closest("li")?.dataset.id ?? null));
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) drawn.addEventListener(type, light);
  return drawn;
}

function lede() {
  const { totals, dates, part } = data;
  if (group)
    return [`${counted(group.size, "document")} with `, own(group.name), `, out of ${number(totals.written)}.`];
  const [first, last] = new Set(dates);
  const blank = totals.documents - totals.written;
  return [
    counted(totals.documents, "document"),
    part && [" with ", own(part)],
    last && `, from ${day(first)} to ${day(last)}`,
    blank > 0 ? `. Shares are of the ${number(totals.written)} with text.` : ".",
  ];
}

function overview() {
  const typicalTerms = group
    ? typicalOf(terms)
        .slice(0, 8)
        .map(({ item }) => termLink(item))
    : [];
  return [
    el(
      "div.opening",
      heading(
        "",
        own(data.name),
        el("p.lede", lede()),
        typicalTerms.length > 0 && el("p.chips", el("small", "Typical:"), typicalTerms),
      ),
      el("div.glance", data.map && mapFigure(), contents()),
    ),
    codes.length > 0 && section("Codes", "A document may have several, or none.", codeBars(MOST_BARS)),
    group && typical(),
    topics.length
      ? leadingTopics()
      : [noTopics(), section("The commonest terms", "", termChips(present(terms).slice(0, 30)))],
  ];
}

function codeBars(most) {
  const bySize = codes.toSorted((a, b) => !!a.isRest - !!b.isRest || countOf(b) - countOf(a));
  const shown = bySize.filter((code, i) => i < most || code.isRest);
  return el(
    "div.prose",
    shareBars(shown),
    shown.length < codes.length && el("p.more", link({ codes: "" }, "All codes →")),
  );
}

function leadingTopics() {
  const all = ordered(mainTopics);
  const cards = group ? [] : all.slice(0, 3);
  const next = all.slice(cards.length, cards.length + 8);
  return [
    cards.length > 0 &&
      section(
        data.part ? "The largest topics" : "The clearest topics",
        "A topic is a handful of terms that keep turning up together.",
        el(
          "ol.cards",
          cards.map((topic) => topicCard(topic)),
        ),
      ),
    columns(
      next.length > 0 &&
        section(
          group ? "Its largest topics" : "More topics",
          "",
          topicList(next.map((topic) => topicRow(topic))),
          el("p.more", link({ topics: "" }, `All ${counted(all.length, "main topic")} →`)),
        ),
      !group && rising(),
    ),
  ];
}

function rising() {
  const rows = data.rising.filter(([id]) => topicsById.has(id));
  const row = ([id, , before, after]) =>
    topicRow(topicsById.get(id), { figure: `${percent(before)} → ${percent(after)}` });
  return (
    rows.length > 0 &&
    section("Rising", `Share of the dated documents before and since ${day(rows[0][1])}.`, topicList(rows.map(row)))
  );
}

const against = ({ share, rest }) => `${percent(share)} against ${percent(rest)}`;
const TYPICAL_HINT = "Commoner in this group than in the other documents, by more than chance. The surest come first.";

function typical() {
  const [topical, ...others] = [mainTopics, themes, codes, terms].map(typicalOf);
  if (![topical, ...others].some((rows) => rows.length)) {
    return section(
      "What is typical",
      "",
      note("Nothing is commoner in this group than in the rest by more than chance."),
    );
  }
  return section(
    "What is typical",
    TYPICAL_HINT,
    topical.length > 0 &&
      el(
        "ol.cards",
        topical.slice(0, 6).map((row) => topicCard(row.item, against(row))),
      ),
    el("p.more", link({ typical: "" }, "All the typical topics, terms and themes →")),
  );
}

function typicalView(place) {
  if (!group) {
    const advice = data.fields.length
      ? "Choose a group above."
      : ["The report was written with no ", el("code", "--field"), "."];
    return [heading("Typical", "What is typical"), note(advice)];
  }
  const termRow = (row) => el("li", el("div", el("h3", termLink(row.item))), el("div.figures", against(row)));
  const part = (title, items, key, draw = (rows) => subjectList(rows.map((row) => [row.item, against(row)]))) =>
    items.length > 0 &&
    section(
      title,
      "",
      typicalOf(items).length ? paged(typicalOf(items), TOPICS_ON_A_PAGE, place, key, draw) : note("None stands out."),
    );
  return [
    heading("Typical of", own(group.name), facts(TYPICAL_HINT)),
    columns(
      [part("Codes", codes, "code-page"), part("Topics", mainTopics, "page"), part("Themes", themes, "theme-page")],
      part("Terms", terms, "term-page", (rows) => topicList(rows.map(termRow))),
    ),
  ];
}
