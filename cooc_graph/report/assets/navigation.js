// The address says what is shown, as in #term=tax&page=2&where=party%3DWhig.
// Each entry in the history keeps its scroll, its focus, what is unfolded, and the map's zoom.

const VIEWS = {
  document: documentView,
  topic: topicView,
  term: termView,
  theme: themeView,
  code: codeView,
  search: searchView,
  topics: allTopics,
  themes: allThemes,
  codes: allCodes,
  typical: typicalView,
  about,
};
const main = document.querySelector("main");
const tabs = [...document.querySelectorAll(".bar nav a")].map((tab) => ({ tab, kind: tab.hash.slice(1) }));
const inMain = (selector) => [...main.querySelectorAll(selector)];

const parameters = () => new URLSearchParams(location.hash.slice(1));
const currentPlace = () => Object.fromEntries([...parameters()].filter(([key]) => key !== "where"));

function show() {
  const place = currentPlace();
  const kind = Object.keys(VIEWS).find((key) => key in place);
  narrowTo(parameters().getAll("where"));
  main.replaceChildren(el("div", (VIEWS[kind] ?? overview)(place)));
  inMain("details").forEach((details, i) => (details.open = history.state?.unfolded?.includes(i) ?? false));
  fitPyramid();
  updateGroupBar(place);
  box.value = kind === "search" ? place.search : "";
  document.title = kind ? `${main.querySelector("h1").textContent} · ${data.name}` : data.name;
  document.getElementById("home").href = address({});
  for (const { tab, kind: own } of tabs) {
    tab.href = address({ [own]: "" });
    tab.setAttribute("aria-current", kind && own.startsWith(kind) ? "page" : "false");
  }
  scrollTo(0, history.state?.scroll ?? 0);
}

function remember() {
  const unfolded = inMain("details").flatMap((details, i) => (details.open ? i : []));
  const link = inMain("a").indexOf(document.activeElement);
  history.replaceState({ scroll: scrollY, link, unfolded, map: map?.state() }, "");
}

function goTo(to) {
  remember();
  location.hash = to;
}

// After a turn of a list's page, the reader is at the head of that list, on the link that turns it again.
let turned = null;
function focusAfterMove() {
  const turners = turned ? inMain(`[data-turns="${turned.dataset.turns}"]`) : [];
  const turner = turners.find((each) => each.rel === turned.rel) ?? turners[0];
  if (turner) {
    scrollTo(0, turned.scrollWas);
    if (turner.getBoundingClientRect().top < groupBar.offsetHeight) turner.closest("section").scrollIntoView();
  }
  turned = null;
  // While choosing a group, the reader stays in its list.
  if (document.activeElement.closest("#group details")) return;
  (turner ?? inMain("a")[history.state?.link] ?? main.querySelector("h1")).focus({ preventScroll: true });
}

function start() {
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    remember();
    turned = link?.dataset.turns ? Object.assign(link, { scrollWas: scrollY }) : null;
  });
  addEventListener("scrollend", remember);
  main.addEventListener("toggle", remember, true);
  addEventListener("resize", fitPyramid);
  addEventListener("hashchange", () => {
    show();
    focusAfterMove();
  });
  show();
}

history.scrollRestoration = "manual";
document.getElementById("home").append(data.name);
document.querySelector("footer").append(el("div", footer()));
tabs.find(({ kind }) => kind === "codes").tab.hidden = !codes.length;
if (data.texts) unpackTexts().then(start);
else start();
