// The map of topics. `drawMap(element, scene, {onOpen, state})` draws the data of scene.py, and returns its controls.
// It adds no other global name, makes no request, and sets text only as text.

const drawMap = (() => {
  const DEEPEST_ZOOM = 24;
  const LINE_HEIGHT = 1.15;
  const STEPS_IN_A_DOUBLING = 4; // Labels are placed afresh at each step of the zoom.
  const NO_VALUE = "rgba(141, 150, 160, 0.25)";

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

  // Colours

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

  // Labels. They are placed here, and not with the layout, since only the page knows its font, width and group.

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
    const headings = regions.filter((region) => region.level === 1).map((item) => ({
      ...ofRegion(item), kind: "cg-heading", style: "700", size: clamp(item.size * scale, 10.5, 34), space: 2,
      nudges: [0, -9 / scale, 9 / scale],
    }));
    const isLarge = ({ box }) => scale > 1.5 && Math.min(box[2] - box[0], box[3] - box[1]) * scale > 120;
    const subheadings = regions.filter((region) => region.level === 2 && isLarge(region)).map((item) => ({
      ...ofRegion(item), kind: "cg-subheading", style: "italic 700", size: 14, space: 6, nudges: [0, -16, 16],
    }));
    const few = dots.length < 100 * scale;
    const leastRadius = few ? 0 : scale < 0.5 ? 8 : 4;
    const topics = dots.filter((dot) => dot.radius * scale > leastRadius || scale > 5).map((item) => {
      const radius = item.radius * scale, lines = few || radius > 24 ? 3 : radius > 15 ? 2 : 1;
      const forms = item.forms.filter((form, i) => form.split("\n").length <= lines || i === item.forms.length - 1);
      const nudges = (radius > 8 ? [0, -0.55, 0.55] : [0]).map((part) => part * item.radius);
      return { item, forms, room: Infinity, nudges, kind: "", style: "400", size: clamp(9 + radius / 7, 10.5, 14), space: 6 };
    });
    return [...headings, ...subheadings, ...topics];
  }

  // Those of `wishes` that fit. Each is centred on a point of the map, so those apart at `scale` stay so at any larger.
  function placed(wishes, scene, scale, measure) {
    const labels = [], bands = new Map(); // The labels that reach into each band of the map's height.
    const bandsOf = ({ y, halfHeight }) => {
      const first = Math.floor((y * scale - halfHeight) / 50), last = Math.floor((y * scale + halfHeight) / 50);
      return Array.from({ length: last - first + 1 }, (_, i) => bands.get(first + i) ?? bands.set(first + i, []).get(first + i));
    };
    const meet = (one, other) =>
      Math.abs(one.x - other.x) * scale < one.halfWidth + other.halfWidth &&
      Math.abs(one.y - other.y) * scale < one.halfHeight + other.halfHeight;
    for (const wish of wishes) {
      const options = wish.forms.map((form) => {
        const lines = form.split("\n"), width = wish.size * Math.max(...lines.map((line) => measure(line, wish.style)));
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

  // The camera: a `zoom` of 1 shows the whole map, and `x` and `y` are the point of the map that is in the middle.

  class Camera {
    constructor(scene, onMove) {
      Object.assign(this, { scene, onMove, pixels: 0, zoom: 1, x: scene.width / 2, y: scene.height / 2 });
    }

    get scale() { return (this.zoom * this.pixels) / this.scene.width; }

    // From the map's units to pixels from the view's corner.
    project({ x, y }) {
      const { scene, scale, zoom } = this;
      return { x: (x - this.x + scene.width / 2 / zoom) * scale, y: (y - this.y + scene.height / 2 / zoom) * scale };
    }

    moveTo({ zoom = this.zoom, x = this.x, y = this.y }) {
      const within = (value, length) => clamp(value, length / 2 / this.zoom, length - length / 2 / this.zoom);
      cancelAnimationFrame(this.flight);
      this.zoom = clamp(zoom, 1, DEEPEST_ZOOM);
      this.x = within(x, this.scene.width);
      this.y = within(y, this.scene.height);
      this.onMove();
    }

    panBy(right, down) { this.moveTo({ x: this.x - right / this.scale, y: this.y - down / this.scale }); }

    // The point that is `right` and `down` pixels from the view's middle stays where it is.
    zoomBy(factor, right = 0, down = 0) {
      const zoom = clamp(this.zoom * factor, 1, DEEPEST_ZOOM), part = (1 - this.zoom / zoom) / this.scale;
      this.moveTo({ zoom, x: this.x + right * part, y: this.y + down * part });
    }

    flyTo({ zoom, x = this.x, y = this.y }) {
      if (!this.pixels || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.moveTo({ zoom, x, y });
      const from = { ...this }, start = performance.now();
      const step = () => {
        const part = 1 - (1 - Math.min((performance.now() - start) / 250, 1)) ** 2;
        const between = (first, last) => first + part * (last - first);
        this.moveTo({ zoom: part < 1 ? 1 / between(1 / from.zoom, 1 / zoom) : zoom, x: between(from.x, x), y: between(from.y, y) });
        if (part < 1) this.flight = requestAnimationFrame(step);
      };
      step();
    }
  }

  // Wheel, drag and pinch. Until the reader has turned to the map, the wheel and one finger scroll the page.
  function listenForGestures(view, camera, onTap) {
    const pointers = new Map();
    let travelled = 0;
    const zoomAt = (factor, x, y) => {
      const box = view.getBoundingClientRect();
      camera.zoomBy(factor, x - box.x - box.width / 2, y - box.y - box.height / 2);
    };
    const grip = () => {
      const [one, other = one] = pointers.values();
      return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: Math.hypot(one.x - other.x, one.y - other.y) };
    };
    view.addEventListener("wheel", (event) => {
      const engaged = event.ctrlKey || event.metaKey || view.closest(".cg-map").contains(document.activeElement);
      if (!engaged || (camera.zoom === 1 && event.deltaY > 0 && !event.ctrlKey)) return;
      event.preventDefault();
      // A touchpad's pinch comes as small turns of the wheel with Ctrl, and some browsers count in lines.
      const turn = event.deltaY * (event.deltaMode ? 25 : 1) * (event.ctrlKey ? 5 : 1);
      zoomAt(2 ** (-clamp(turn, -150, 150) / 300), event.clientX, event.clientY);
    }, { passive: false });
    view.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });
    view.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      if (event.isPrimary) pointers.clear();
      travelled = pointers.size ? Infinity : 0;
      pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    view.addEventListener("pointermove", (event) => {
      if (!pointers.has(event.pointerId) || !event.buttons) return;
      const before = grip();
      pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      const after = grip();
      travelled += Math.hypot(after.x - before.x, after.y - before.y);
      if (travelled <= 5) return;
      view.setPointerCapture(event.pointerId);
      camera.panBy(after.x - before.x, after.y - before.y);
      if (before.span && after.span) zoomAt(after.span / before.span, after.x, after.y);
    });
    for (const end of ["pointerup", "pointercancel"]) view.addEventListener(end, (event) => pointers.delete(event.pointerId));
    view.addEventListener("click", (event) => travelled <= 5 && onTap(event));
  }

  class TopicMap {
    constructor(element, scene, { onOpen, state } = {}) {
      Object.assign(this, { scene, onOpen, group: null, color: "theme", lit: null, shown: new Set(), items: new WeakMap() });
      this.regions = scene.regions.map((region) => ({ ...region, theme: region.id.split(".")[0] }));
      this.themes = new Map(this.regions.map((region) => [region.id, region]));
      this.dots = scene.dots.map((dot) => ({ ...dot, isTopic: true }));
      this.camera = new Camera(scene, () => this.render());
      element.replaceChildren(this.build());
      this.listen();
      this.showGroup(null);
      if (state) {
        this.colorBy(state.color);
        this.camera.moveTo(state);
      }
      new ResizeObserver(([{ contentRect }]) => this.resize(contentRect.width)).observe(this.frame);
    }

    // What a page can ask for

    // `group` is null, or has a `name`, its `share` of the documents, and `documents(topicId)`, a topic's count in it.
    showGroup(group) {
      this.group = group;
      for (const dot of this.dots) {
        dot.count = group ? group.documents(dot.id) || 0 : dot.documents;
        dot.typical = group && typicality(dot.count, dot.documents, group.share, this.scene.typical);
      }
      // A small group's dots are enlarged, though to no more than the largest of the corpus.
      const largest = (key) => this.dots.reduce((most, dot) => Math.max(most, dot[key]), 1);
      const growth = group ? clamp(0.4 / group.share, 1, largest("documents") / largest("count")) : 1;
      for (const dot of this.dots) {
        dot.radius = group ? this.scene.scale * Math.sqrt(growth * dot.count) : dot.r;
        dot.node.setAttribute("r", dot.radius);
      }
      this.colorBy(group ? "typical" : this.color);
    }

    // "theme", "time" or "typical". One that the map does not have is taken as "theme".
    colorBy(color) {
      const { time, typical, plain } = this.scene;
      const choices = [["theme", "Theme"], time && ["time", "Time"], this.group && ["typical", "Typical"]].filter(Boolean);
      this.color = choices.some(([name]) => name === color) ? color : "theme";
      const paint = {
        theme: (dot) => `${this.themes.get(dot.theme)?.color ?? plain}a8`,
        time: (dot) => (dot.time === null ? NO_VALUE : onRamp(time.ramp, dot.time)),
        typical: (dot) => onRamp(typical.ramp, dot.typical),
      }[this.color];
      for (const dot of this.dots) dot.node.setAttribute("fill", paint(dot));
      this.root.classList.toggle("cg-shaded", this.color !== "theme");
      this.legend.replaceChildren(...this.legendParts());
      this.switches.hidden = choices.length < 2;
      for (const node of this.switches.children) {
        node.hidden = !choices.some(([name]) => name === node.value);
        node.setAttribute("aria-pressed", node.value === this.color);
      }
      const weight = (dot) => dot.count * dot.prominence * (this.color === "typical" ? clamp(dot.typical, 0.1, 1) ** 5 : 1);
      this.ranked = this.dots.filter((dot) => dot.count).sort((one, other) => weight(other) - weight(one));
      this.placements = new Map();
      this.render();
    }

    highlight(themeId) {
      this.lit = this.themes.get(themeId)?.theme ?? null;
      for (const [theme, layer] of this.layers) layer.classList.toggle("cg-dimmed", this.isDimmed(theme));
      this.render();
    }

    // A theme that has no region of its own is shown by the nearest one above it.
    zoomTo(themeId) {
      const parts = themeId?.split(".") ?? [];
      const region = this.themes.get(parts.slice(0, 2).join(".") || null) ?? this.themes.get(parts[0]);
      if (!region) return this.camera.flyTo({ zoom: 1 });
      const [left, top, right, bottom] = region.box;
      const zoom = 0.95 * Math.min(this.scene.width / (right - left), this.scene.height / (bottom - top));
      this.camera.flyTo({ zoom, x: (left + right) / 2, y: (top + bottom) / 2 });
    }

    state() {
      const { zoom, x, y } = this.camera;
      return { zoom, x, y, color: this.color };
    }

    // Drawing

    build() {
      this.layers = new Map(); // A group of shapes for each top theme.
      const add = (item, node) => {
        const theme = item.theme ?? "";
        if (!this.layers.has(theme)) this.layers.set(theme, svg("g", { class: "cg-layer" }));
        this.layers.get(theme).append(node);
        this.items.set(node, item);
        item.node = node;
      };
      for (const region of this.regions) {
        add(region, svg("path", { class: region.level === 1 ? "cg-region" : "cg-subregion", "data-id": region.id, d: region.path }));
        region.node.style.setProperty("--cg-color", region.color);
      }
      for (const dot of [...this.dots].sort((one, other) => other.r - one.r)) {
        add(dot, svg("circle", { class: "cg-dot", "data-id": dot.id, cx: dot.x, cy: dot.y }));
      }
      this.ring = svg("circle", { class: "cg-ring" });
      const viewBox = `0 0 ${this.scene.width} ${this.scene.height}`;
      this.world = svg("svg", { class: "cg-sheet", viewBox, "aria-hidden": true }, ...this.layers.values(), this.ring);
      this.labels = svg("svg", { class: "cg-sheet cg-labels" });
      const help = "Map of topics. Plus and minus zoom, arrows move, N and P go through the labels, and Enter opens one.";
      this.view = html("div", { class: "cg-view", tabindex: 0, role: "application", "aria-label": help }, this.world, this.labels);
      this.tooltip = html("div", { class: "cg-tooltip", "aria-live": "polite" });
      this.frame = html("div", { class: "cg-frame" }, this.view, this.tooltip);
      this.legend = html("div", { class: "cg-legend" });
      this.switches = html("div", { class: "cg-buttons", role: "group", "aria-label": "Colour by" },
        ...["Theme", "Time", "Typical"].map((label) => {
          const value = label.toLowerCase();
          return Object.assign(button(label, `Colour by ${value}`, () => this.colorBy(value)), { value });
        }));
      this.zoomers = html("div", { class: "cg-buttons", role: "group", "aria-label": "Zoom" },
        button("+", "Zoom in", () => this.zoomBy(2)),
        button("−", "Zoom out", () => this.zoomBy(0.5)),
        button("All", "Show all", () => this.zoomTo(null)));
      this.root = html("div", { class: "cg-map" }, this.frame, html("div", { class: "cg-bar" }, this.legend, this.switches, this.zoomers));
      return this.root;
    }

    legendParts() {
      const { time, typical } = this.scene;
      if (this.color === "time") return rampLegend(time.title, time);
      if (this.color === "typical") return rampLegend(`How common in ${this.group.name}, against the rest`, typical);
      return [`Dots are topics, sized by their documents${this.group ? ` in ${this.group.name}` : ""}.`];
    }

    resize(pixels) {
      this.camera.pixels = pixels;
      this.measure = textMeasurer(getComputedStyle(this.view).fontFamily || "sans-serif");
      this.placements = new Map();
      this.render();
    }

    render() {
      const { camera } = this, { zoom, scale, pixels } = camera;
      this.point(null);
      this.root.classList.toggle("cg-zoomed", zoom > 1);
      [zoom === DEEPEST_ZOOM, zoom === 1, zoom === 1].forEach((off, i) => {
        this.zoomers.children[i].setAttribute("aria-disabled", off);
      });
      if (!pixels) return;
      const corner = camera.project({ x: 0, y: 0 }), height = (pixels * this.scene.height) / this.scene.width;
      // Panning only slides the two sheets, so the browser need not paint thousands of dots again.
      for (const { style } of [this.world, this.labels]) {
        style.width = style.height = `${zoom * 100}%`;
        style.transform = `translate(${Math.round(corner.x)}px, ${Math.round(corner.y)}px)`;
      }
      const shown = new Set();
      for (const label of this.placement()) {
        const { x, y } = camera.project(label), half = label.width / 2;
        if (x < half || x > pixels - half || y < label.halfHeight || y > height - label.halfHeight) continue;
        if (!label.node) this.items.set((label.node = lettered(label)), label.item);
        if (label.scale !== scale) label.node.setAttribute("transform", `translate(${label.x * scale} ${label.y * scale})`);
        label.scale = scale;
        label.node.classList.toggle("cg-dimmed", this.isDimmed(label.item.theme));
        if (!this.shown.delete(label)) this.labels.append(label.node);
        shown.add(label);
      }
      for (const label of this.shown) label.node.remove();
      this.shown = shown;
    }

    // The labels of the whole map at this step of the zoom, so that none comes or goes as the reader pans.
    placement() {
      const { zoom, scale } = this.camera, step = Math.floor(Math.log2(zoom) * STEPS_IN_A_DOUBLING);
      if (!this.placements.has(step)) {
        const least = (scale / zoom) * 2 ** (step / STEPS_IN_A_DOUBLING);
        this.placements.set(step, placed(wishes(this.regions, this.ranked, least), this.scene, least, this.measure));
      }
      return this.placements.get(step);
    }

    isDimmed(theme) { return this.lit !== null && (theme ?? "") !== this.lit; }

    // The reader

    listen() {
      const { view, camera } = this;
      listenForGestures(view, camera, (event) => this.open(this.itemAt(event)));
      view.addEventListener("pointermove", (event) => event.buttons || this.point(this.itemAt(event)));
      view.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.point(null));
      view.addEventListener("blur", () => this.point(null));
      view.addEventListener("keydown", (event) => {
        const action = {
          "+": () => this.zoomBy(2), "=": () => this.zoomBy(2), "-": () => this.zoomBy(0.5), 0: () => this.zoomTo(null),
          n: () => this.pointToNext(1), p: () => this.pointToNext(-1),
          Enter: () => this.open(this.pointed), Escape: () => this.point(null),
          ...(camera.zoom > 1 && {
            ArrowLeft: () => camera.panBy(60, 0), ArrowRight: () => camera.panBy(-60, 0),
            ArrowUp: () => camera.panBy(0, 60), ArrowDown: () => camera.panBy(0, -60),
          }),
        }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
        if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        action();
      });
    }

    zoomBy(factor) { this.camera.flyTo({ zoom: clamp(this.camera.zoom * factor, 1, DEEPEST_ZOOM) }); }

    // What is under the pointer. Until the map is zoomed, a subtheme's land stands for its top theme.
    itemAt({ target }) {
      const item = this.items.get(target.closest(".cg-label") ?? target);
      return item?.level === 2 && this.camera.zoom === 1 ? this.themes.get(item.theme) : item;
    }

    // With no page to open it on, a theme is zoomed to, and a topic keeps its tooltip.
    open(item) {
      if (!item) return;
      if (this.onOpen && item.id) this.onOpen(item.isTopic ? "topic" : "theme", item.id);
      else if (item.isTopic) this.point(item);
      else this.zoomTo(item.id);
    }

    pointToNext(step) {
      const items = [...this.shown].map((label) => label.item), place = items.indexOf(this.pointed);
      this.point(items.at(place < 0 ? Math.min(step, 0) : (place + step) % items.length));
    }

    point(item) {
      if ((item ?? null) === this.pointed) return;
      this.pointed = item ?? null;
      filled(this.ring, item?.isTopic ? { cx: item.x, cy: item.y, r: item.radius } : { r: 0 }, []);
      if (!item) return this.tooltip.replaceChildren();
      this.tooltip.replaceChildren(html("b", { dir: "auto" }, item.name), ...this.facts(item).map((fact) => html("div", {}, fact)));
      const { x, y } = this.camera.project(item), { offsetWidth, offsetHeight } = this.tooltip;
      const clearance = Math.max((item.radius ?? 0) * this.camera.scale, 22) + 6, room = this.frame.offsetHeight - offsetHeight;
      const above = y - clearance - offsetHeight;
      this.tooltip.style.left = `${clamp(x - offsetWidth / 2, 0, this.camera.pixels - offsetWidth)}px`;
      this.tooltip.style.top = `${clamp(above < 0 ? y + clearance : above, 0, room)}px`;
    }

    facts(item) {
      if (!item.isTopic) return [item.id ? `Theme ${item.id} · ${counted(item.documents)}${this.group ? " in all" : ""}` : "Topics that are in no theme"];
      const count = this.group ? `${item.count.toLocaleString("en")} of its ${counted(item.documents)} in ${this.group.name}` : counted(item.documents);
      return [`Topic · ${count}`, ...(item.theme ? [`In ${this.themes.get(item.theme).name}`] : [])];
    }
  }

  return (element, scene, options) => new TopicMap(element, scene, options);
})();
