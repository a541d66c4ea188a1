// Labels. They are placed here, and not with the layout, since only the page knows its font, width and group.

const LINE_HEIGHT = 1.15;

function textMeasurer(family) {
  const context = document.createElement("canvas").getContext("2d");
  const known = new Map();
  return (line, style) => {
    const key = `${style} ${line}`;
    if (!known.has(key)) {
      context.font = `${style} 100px ${family}`;
      known.set(key, context.measureText(line).width / 100);
    }
    return known.get(key);
  };
}

// Every label that could show at `scale` pixels to a unit, the most wanted first. Each has its forms from full to
// short, the `room` in which it would best fit, and its `nudges`: where it may be, in units below its item's middle.
function wishes(regions, dots, scale) {
  const ofRegion = (item) => ({ item, forms: item.forms, room: 0.95 * (item.box[2] - item.box[0]) });
  const headings = regions
    .filter((region) => region.level === 1)
    .map((item) => ({
      ...ofRegion(item),
      kind: "cg-heading",
      style: "700",
      size: clamp(item.size * scale + 1.5, 10.5, 34),
      space: 2,
      nudges: [0, -9 / scale, 9 / scale],
    }));
  const isLarge = ({ box }) => scale > 1.5 && Math.min(box[2] - box[0], box[3] - box[1]) * scale > 120;
  const subheadings = regions
    .filter((region) => region.level === 2 && isLarge(region))
    .map((item) => ({
      ...ofRegion(item),
      kind: "cg-subheading",
      style: "italic 700",
      size: 14,
      space: 6,
      nudges: [0, -16, 16],
    }));
  const few = dots.length < 100 * scale;
  // A small map names only its largest dots, so that the themes stand out.
  const leastRadius = few ? 0 : clamp(13 - 10 * scale, 4, 8);
  const topics = dots
    .filter((dot) => dot.radius * scale > leastRadius || scale > 5)
    .map((item) => {
      const radius = item.radius * scale,
        lines = few || radius > 24 ? 3 : radius > 15 ? 2 : 1;
      const forms = item.forms.filter((form, i) => form.split("\n").length <= lines || i === item.forms.length - 1);
      const nudges = (radius > 8 ? [0, -0.55, 0.55] : [0]).map((part) => part * item.radius);
      return {
        item,
        forms,
        room: Infinity,
        nudges,
        kind: "",
        style: "400",
        size: clamp(9 + radius / 7, 10.5, 14),
        space: 6,
      };
    });
  return [...headings, ...subheadings, ...topics];
}

// Those of `wishes` that fit. Each is centred on a point of the map, so those apart at `scale` stay so at any larger.
function placed(wishes, scene, scale, measure) {
  const labels = [],
    bands = new Map(); // The labels that reach into each band of the map's height.
  const bandsOf = ({ y, halfHeight }) => {
    const first = Math.floor((y * scale - halfHeight) / 50),
      last = Math.floor((y * scale + halfHeight) / 50);
    return Array.from(
      { length: last - first + 1 },
      (_, i) => bands.get(first + i) ?? bands.set(first + i, []).get(first + i),
    );
  };
  const meet = (one, other) =>
    Math.abs(one.x - other.x) * scale < one.halfWidth + other.halfWidth &&
    Math.abs(one.y - other.y) * scale < one.halfHeight + other.halfHeight;
  for (const wish of wishes) {
    const options = wish.forms.map((form) => {
      const lines = form.split("\n"),
        width = wish.size * Math.max(...lines.map((line) => measure(line, wish.style)));
      const height = wish.size * (LINE_HEIGHT * lines.length + 0.2);
      // Near the map's edge, a label is moved in to stay whole.
      const x = clamp(wish.item.x, (width / 2 + 1) / scale, scene.width - (width / 2 + 1) / scale);
      return { ...wish, lines, x, width, halfWidth: width / 2 + wish.space, halfHeight: (height + wish.space) / 2 };
    });
    const label = options
      .filter((option, i) => option.width <= wish.room * scale || i === options.length - 1)
      .flatMap((option) => wish.nudges.map((nudge) => ({ ...option, y: wish.item.y + nudge })))
      .find((option) => bandsOf(option).every((band) => !band.some((other) => meet(option, other))));
    if (label) for (const list of [labels, ...bandsOf(label)]) list.push(label);
  }
  return labels;
}

function lettered({ item, kind, lines, size }) {
  const top = 0.35 - (LINE_HEIGHT * (lines.length - 1)) / 2;
  const spans = lines.map((line, i) => svg("tspan", { x: 0, y: (top + i * LINE_HEIGHT) * size }, line));
  const node = svg("text", { class: `cg-label ${kind}`, "font-size": size, "data-id": item.id }, ...spans);
  if (item.color) node.style.setProperty("--cg-color", item.color);
  return node;
}
