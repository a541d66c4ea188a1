// Build elements. A string only ever becomes a text node or an attribute's value, so it is never read as markup.

// `name` is a tag and its classes, as in "p.note". An attribute "--x" is a CSS variable. Falsy children are dropped.
function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const drawn = ["svg", "line", "path", "rect", "title"].includes(tag);
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (value !== undefined) element.setAttribute(key, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

// Text from the corpus, which has its own direction and must not turn the text around it.
const own = (text) => el("bdi", text);

// An address keeps the group to which the page is narrowed, unless it is given other `conditions`.
const address = (place, conditions = group?.conditions ?? []) =>
  `#${new URLSearchParams([...Object.entries(place), ...conditions.map((each) => ["where", each])])}`;
const link = (place, ...children) => el("a", { href: address(place) }, children);
const joined = (items, between) => items.filter(Boolean).flatMap((item, i) => (i ? [between, item] : [item]));
const facts = (...items) => el("p.facts", joined(items, " · "));
const note = (...children) => el("p.note", children);
const section = (title, hint, ...children) => el("section", el("h2", title), hint && el("p.hint", hint), children);
const columns = (...sides) =>
  el(
    "div.columns",
    sides.filter(Boolean).map((side) => el("div", side)),
  );
const command = (words) => el("code", `cooc-graph ${words}`);
const heading = (kind, title, ...rest) =>
  el("header.heading", kind && el("p.kind", kind), el("h1", { tabindex: -1 }, title), rest);

const number = new Intl.NumberFormat("en").format;
// As the commands print a share, though a small one keeps a digit.
const percent = (share) => `${share > 0 && share < 0.0005 ? (100 * share).toPrecision(1) : (100 * share).toFixed(1)}%`;
const days = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
const months = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });
// A date may be just a year, or a year and a month.
const day = (date) =>
  date.length < 7 || isNaN(Date.parse(date)) ? date : (date.length < 10 ? months : days).format(Date.parse(date));
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
