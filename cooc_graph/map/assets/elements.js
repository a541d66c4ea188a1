// Making elements. Text is only ever set as text.

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const counted = (count) => `${count.toLocaleString("en")} document${count === 1 ? "" : "s"}`;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (name, attributes = {}, ...children) => filled(document.createElement(name), attributes, children);
const svg = (name, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

function button(label, title, action) {
  const node = html("button", { type: "button", title, "aria-label": title }, label);
  node.addEventListener("click", action);
  return node;
}
