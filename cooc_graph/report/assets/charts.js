// The drawings. Their words are ordinary links, so they wrap, take focus and can be searched for.

// Two floats, one down each side, keep the lines of terms inside the slopes.
function pyramid(term) {
  const member = ({ term: other, strength }) =>
    other === term
      ? el("strong", { title: `In ${counted(countOf(term), "document")}` }, own(term.name))
      : termLink(other, { "--strength": strength });
  const tier = ({ name, members }) =>
    el(
      "div.tier",
      { role: "group", "aria-label": `In ${name} documents` },
      el("span.range", { "aria-hidden": true }, name),
      joined(members.map(member), " "),
    );
  return el("div.pyramid", el("div.slope"), el("div.slope"), el("div.tiers", tiersOf(term).map(tier)));
}

// The floats must be as tall as the lines that they shape, which in turn depend on the floats.
function fitPyramid() {
  const drawing = document.querySelector(".pyramid");
  for (let pass = 0; drawing && pass < 4; pass++) {
    drawing.style.setProperty("--height", `${drawing.lastChild.offsetHeight}px`);
  }
}

// Terms go down an ellipse, left and right by turns, each at its own height, so that no two labels can meet.
function topicGraph(topic) {
  const links = linksOf(topic);
  const drawn = topic.terms.slice(0, (links.at(-1)?.[0] ?? 0) + 1);
  const points = drawn.map((_, i) => {
    const y = (i + 0.5) / drawn.length;
    const across = Math.sin(Math.PI * y) ** 0.8;
    return { x: 50 + (i % 2 ? 40 : -40) * across, y: 100 * y };
  });
  const lines = links
    .filter(([, , strength]) => strength)
    .map(([a, b, strength]) => {
      const [x1, y1, x2, y2] = [a, b].flatMap((end) => [`${points[end].x}%`, `${points[end].y}%`]);
      return el("line", { x1, y1, x2, y2, "--strength": strength, "data-ends": `${a} ${b}` });
    });
  const nodes = drawn.map((term, i) => termLink(term, { "--x": `${points[i].x}%`, "--y": `${points[i].y}%` }));
  const graph = el("div.graph", { "--terms": drawn.length }, el("svg", { "aria-hidden": true }, lines), nodes);
  const light = (event) => {
    const place = event.type.endsWith("out") ? -1 : nodes.indexOf(event.target.closest(".term"));
    for (const line of lines) line.classList.toggle("lit", line.dataset.ends.split(" ").includes(`${place}`));
  };
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) graph.addEventListener(type, light);
  const others = topic.terms.slice(drawn.length);
  return [
    graph,
    others.length > 0 &&
      note(
        "Not drawn: ",
        joined(
          others.map((term) => termLink(term)),
          ", ",
        ),
      ),
  ];
}

// A period with a handful of documents can have any share. It is drawn faint, and does not set the scale.
function withoutThin(trend) {
  const least = Math.min(30, trend.reduce((most, row) => Math.max(most, row.total), 0) / 10);
  return trend.filter((row) => row.total && row.total >= least);
}
const peak = (trend, measure) =>
  (measure === "share" ? withoutThin(trend) : trend).reduce((best, row) => (row[measure] > best[measure] ? row : best));

// A bar for each period. One with no documents keeps its place, as a gap in the base line.
function bars(trend, measure, tooltip) {
  const highest = peak(trend, measure)[measure] || 1;
  const solid = new Set(measure === "share" ? withoutThin(trend) : trend);
  const margin = trend.length > 60 ? 0 : 0.1;
  const path = (name, outline) => el(`path.${name}`, { d: trend.map((row, i) => outline(row, i) || "").join("") });
  const bar = (row, i) => `M${i + margin} 1v${-Math.min(row[measure] / highest, 1)}h${1 - 2 * margin}V1z`;
  return el(
    "svg.bars",
    { "aria-hidden": true, viewBox: `0 0 ${trend.length} 1`, preserveAspectRatio: "none" },
    path("solid", (row, i) => row[measure] && solid.has(row) && bar(row, i)),
    path("thin", (row, i) => row[measure] && !solid.has(row) && bar(row, i)),
    path("base", (row, i) => row.total && `M${i} 1h1`),
    tooltip && trend.map((row, x) => el("rect", { x, width: 1, height: 1 }, el("title", tooltip(row)))),
  );
}

const hasDates = (trend) => trend?.some((row) => row.total);

// It is small, so it starts and ends with periods that have more than a handful of documents.
function sparkline(subject) {
  const trend = trendOf(subject);
  if (!hasDates(trend)) return null;
  const solid = withoutThin(trend);
  return solid.length > 1 && bars(trend.slice(trend.indexOf(solid[0]), trend.indexOf(solid.at(-1)) + 1), "share");
}

function trendSection(subject) {
  const trend = trendOf(subject);
  if (!hasDates(trend)) return null;
  const share = (row) => (row.total ? percent(row.share) : "–");
  const tooltip = (row) =>
    `${row.period}: ${row.total ? `${number(row.documents)} of ${number(row.total)}, ${share(row)}` : "no documents"}`;
  const chart = (measure, title, format) => {
    const top = peak(trend, measure);
    const highest = top[measure] > 0 && el("span", `peak ${format(top[measure])}, ${top.period}`);
    return el(`figure.${measure}`, el("figcaption", el("span", title), highest), bars(trend, measure, tooltip));
  };
  const step = Math.ceil(trend.length / (trend[0].period.length > 5 ? 4 : 6));
  const ticks = trend.map((row, i) => el("span", i % step === Math.floor(step / 2) && row.period));
  const line = (tag, values) =>
    el(
      "tr",
      values.map((value) => el(tag, value)),
    );
  const rows = trend.map((row) => line("td", [row.period, number(row.documents), number(row.total), share(row)]));
  const undated = groupSize() - trend.reduce((sum, row) => sum + row.total, 0);
  const remarks = [
    `By ${data.period}.`,
    trend.some((row) => !row.total) && `A gap is a ${data.period} with no documents.`,
    trend.filter((row) => row.documents).length > withoutThin(trend).filter((row) => row.documents).length &&
      "A faint bar is a share of very few.",
    undated > 0 && `${counted(undated, "document")} with no date ${undated === 1 ? "is" : "are"} left out.`,
  ];
  return section(
    "Trend",
    remarks.filter(Boolean).join(" "),
    chart("share", "Share of documents", percent),
    chart("documents", "Number of documents", number),
    el("p.ticks", { "aria-hidden": true }, ticks),
    el(
      "details",
      el("summary", "Show the numbers"),
      el("table", el("thead", line("th", ["Period", "Documents", "Out of", "Share"])), el("tbody", rows)),
    ),
  );
}

const themeColors = new Map(data.map?.regions.map((region) => [region.id, region.color]));
const colorOf = (subject) =>
  subject.isRest
    ? "var(--faint)"
    : (subject.kind === "theme" && themeColors.get(subject.id.split(".")[0])) || "var(--accent)";

// Subjects as bars, with their shares of the documents. Within a group, a tick marks the share among all documents.
function shareBars(subjects) {
  const shown = subjects.filter((subject) => countOf(subject) !== undefined);
  const share = (subject) => countOf(subject) / (groupSize() || 1);
  const overall = (subject) => subject.documents / (data.totals.written || 1);
  const most = shown.reduce((top, subject) => Math.max(top, share(subject), overall(subject)), 0) || 1;
  const row = (subject) =>
    el(
      "li",
      {
        "data-id": subject.id,
        "--color": colorOf(subject),
        "--value": share(subject) / most,
        "--overall": overall(subject) / most,
      },
      el("a", { href: address(placeOfSubject(subject)), title: subject.name }, own(subject.name)),
      el("span.count", { title: "Documents" }, number(countOf(subject))),
      el("span.percent", percent(share(subject))),
      el("span.track", { "aria-hidden": true }, group && el("i")),
    );
  return [el("ol.shares", shown.map(row)), group && el("p.hint", "A tick marks the share among all documents.")];
}
