// Colours for time and for what is typical.

const NO_VALUE = "rgba(141, 150, 160, 0.25)";

function onRamp(ramp, value) {
  const place = clamp(value, 0, 1) * (ramp.length - 1);
  const stop = Math.min(Math.floor(place), ramp.length - 2);
  return `rgba(${ramp[stop].map((channel, i) => channel + (place - stop) * (ramp[stop + 1][i] - channel))})`;
}

// A topic's place on the ramp of what is typical, as `by_typicality` in shading.py gives it.
function typicality(inside, documents, share, { even, most }) {
  const ours = (inside + even) / (documents * share + even);
  const theirs = (documents - inside + even) / (documents * (1 - share) + even);
  return 0.5 + Math.log(ours / theirs) / Math.log(most) / 2;
}

function rampLegend(title, { ramp, ticks }) {
  const bar = html("div", { class: "cg-ramp" });
  bar.style.background = `linear-gradient(to right, ${ramp.map((stop) => `rgba(${stop})`)})`;
  return [title, bar, html("div", { class: "cg-ticks" }, ...ticks.map((tick) => html("span", {}, tick)))];
}
