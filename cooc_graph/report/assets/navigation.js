// The address says what is shown, as in #term=tax&page=2. Each entry in the history keeps its scroll and its focus.

const VIEWS = {
  topic: topicView,
  term: termView,
  theme: themeView,
  search: searchView,
  topics: allTopics,
  themes: allThemes,
  about,
};
const main = document.querySelector("main");
const mainLinks = () => [...main.querySelectorAll("a")];

function show() {
  const place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const kind = Object.keys(VIEWS).find((key) => key in place);
  main.replaceChildren(el("div", (VIEWS[kind] ?? overview)(place)));
  fitPyramid();
  document.title = kind ? `${main.querySelector("h1").textContent} · ${data.name}` : data.name;
  for (const tab of document.querySelectorAll(".bar nav a")) {
    tab.setAttribute("aria-current", kind && tab.hash.startsWith(`#${kind}`) ? "page" : "false");
  }
  scrollTo(0, history.state?.scroll ?? 0);
}

function leave() {
  history.replaceState({ scroll: scrollY, link: mainLinks().indexOf(document.activeElement) }, "");
}

history.scrollRestoration = "manual";
addEventListener("click", (event) => event.target.closest("a") && leave());
addEventListener("scrollend", leave);
addEventListener("resize", fitPyramid);
addEventListener("hashchange", () => {
  show();
  (mainLinks()[history.state?.link] ?? main.querySelector("h1")).focus({ preventScroll: true });
});

document.getElementById("home").append(data.name);
document.querySelector("footer").append(el("div", footer()));
show();
