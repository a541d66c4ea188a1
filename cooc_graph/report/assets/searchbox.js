// The search box and its suggestions, as an ARIA combobox.

const box = document.getElementById("query");
const suggestions = document.getElementById("suggestions");
let chosen = -1;

function suggest(typed) {
  const option = ({ term, form }, i) =>
    el(
      "li",
      { id: `suggestion-${i}`, role: "option", "data-address": address({ term: term.name }) },
      el("span", own(term.name), form !== term.name && el("small", " also ", own(form))),
      countOf(term) > 0 && el("small", counted(countOf(term), "document")),
    );
  suggestions.replaceChildren(...termsLike(typed, 8).map(option));
  suggestions.hidden = !suggestions.children.length;
  box.setAttribute("aria-expanded", !suggestions.hidden);
  choose(-1);
}

function choose(place) {
  chosen = place;
  [...suggestions.children].forEach((option, i) => option.setAttribute("aria-selected", i === place));
  box.setAttribute("aria-activedescendant", suggestions.children[place]?.id ?? "");
}

const placeOf = (typed) => (topicsById.has(typed) ? { topic: typed } : { search: typed });

function accept(to) {
  suggest("");
  goTo(to);
}

box.addEventListener("input", () => suggest(box.value));
box.addEventListener("blur", () => suggest(""));
box.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (event.key === "Escape") suggest("");
  if (!step) return;
  event.preventDefault();
  if (suggestions.hidden) suggest(box.value);
  const stops = suggestions.children.length + 1; // The box itself is one.
  choose(((chosen + 1 + step + stops) % stops) - 1);
});
box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = box.value.trim();
  if (typed) accept(suggestions.children[chosen]?.dataset.address ?? address(placeOf(typed)));
});

// Pressing a suggestion would otherwise take the focus from the box, and so close the list before the click.
suggestions.addEventListener("mousedown", (event) => event.preventDefault());
suggestions.addEventListener("click", (event) => {
  const option = event.target.closest("li");
  if (option) accept(option.dataset.address);
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === box || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  box.focus();
  box.select();
});
