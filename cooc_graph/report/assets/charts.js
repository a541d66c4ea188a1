// The three drawings. Their words are ordinary links, so they wrap, take focus and can be searched for.

// Two floats, one down each side, keep the lines of terms inside the slopes.
function pyramid(term) {
  const member = ({ term: other, strength }) =>
    other === term
      ? el("strong", { title: `In ${counted(term.df, "document")}` }, own(term.name))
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
    const place = event.type.endsWith("out") ? -1 : nodes.indexOf(event.target.closest("a"));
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

const peak = (trend, measure) => trend.reduce((best, row) => (row[measure] > best[measure] ? row : best));

function bars(trend, measure, tooltip) {
  const highest = peak(trend, measure)[measure] || 1;
  const bar = (row) => el("span", { "--value": row[measure] / highest, ...(tooltip && { title: tooltip(row) }) });
  return el("div.bars", { "aria-hidden": true }, trend.map(bar));
}

function trendChart(topic) {
  const trend = trendOf(topic);
  const tooltip = (row) => `${row.period}: ${number(row.documents)} of ${number(row.total)}, ${percent(row.share)}`;
  const chart = (measure, title, format) => {
    const top = peak(trend, measure);
    const caption = el("figcaption", el("span", title), el("span", `peak ${format(top[measure])}, ${top.period}`));
    return el(`figure.${measure}`, caption, bars(trend, measure, tooltip));
  };
  const step = Math.ceil(trend.length / (trend[0].period.length > 5 ? 4 : 6));
  const ticks = trend.map((row, i) => el("span", i % step === Math.floor(step / 2) && row.period));
  const cells = (tag, values) =>
    el(
      "tr",
      values.map((value) => el(tag, value)),
    );
  const rows = trend.map((row) =>
    cells("td", [row.period, number(row.documents), number(row.total), percent(row.share)]),
  );
  return [
    chart("share", "Share of documents", percent),
    chart("documents", "Number of documents", number),
    el("p.ticks", { "aria-hidden": true }, ticks),
    el(
      "details",
      el("summary", "Show the numbers"),
      el("table", el("thead", cells("th", ["Period", "Documents", "Out of", "Share"])), el("tbody", rows)),
    ),
  ];
}
