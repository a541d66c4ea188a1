// The bar in which the reader narrows the page: a list of checkboxes for each field.

const groupBar = document.getElementById("group");
const groupStatus = el("span", { role: "status" });

const menus = data.fields.map((field) => {
  const boxes = field.choices.map((choice) => el("input", { type: "checkbox", value: condition(field, choice) }));
  const counts = field.choices.map(() => el("small"));
  const labels = field.choices.map((choice, i) => el("label", boxes[i], own(choice), counts[i]));
  const title = el("span");
  const element = el("details", el("summary", title), el("fieldset", { "aria-label": field.name }, labels));
  return { field, boxes, counts, title, element };
});

// The bar is changed in place, so that an open list stays open and keeps the focus.
function updateGroupBar(place) {
  menus.forEach(({ field, boxes, counts, title, element }, i) => {
    const picked = group?.picked[i] ?? [];
    choiceCounts(i).forEach((count, choice) => {
      boxes[choice].checked = picked.includes(choice);
      counts[choice].textContent = number(count);
    });
    const values = picked.map((choice) => own(field.choices[choice]));
    title.replaceChildren(own(field.name), ...(values.length ? [": ", ...joined(values, ", ")] : []));
    element.classList.toggle("picked", values.length > 0);
  });
  groupBar.classList.toggle("narrowed", group !== null);
  const status = group && [
    counted(group.size, "document"),
    link({ typical: "" }, "What is typical"),
    el("a", { href: address(withoutPages(place), []) }, "Clear"),
  ];
  groupStatus.replaceChildren(...joined(status || [], " · "));
}

const withoutPages = (place) =>
  Object.fromEntries(Object.entries(place).filter(([key]) => !/(page|passages)$/.test(key)));

function closeMenus(except) {
  for (const { element } of menus) element.open &&= element.contains(except);
}

if (menus.length) {
  groupBar.hidden = false;
  groupBar.append("Narrow by", ...menus.map(({ element }) => element), groupStatus);
  groupBar.addEventListener("change", () => {
    const conditions = [...groupBar.querySelectorAll(":checked")].map((box) => box.value);
    goTo(address(withoutPages(currentPlace()), conditions));
  });
  groupBar.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.target.closest("details")?.firstChild.focus();
    closeMenus(null);
  });
  addEventListener("pointerdown", (event) => closeMenus(event.target));
  addEventListener("focusin", (event) => closeMenus(event.target));
}
