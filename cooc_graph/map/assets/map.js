// The map of topics, drawn from the data of scene.py. `drawMap(element, scene, {onOpen, state})` makes one.

const STEPS_IN_A_DOUBLING = 4; // Labels are placed afresh at each step of the zoom.

class TopicMap {
  constructor(element, scene, { onOpen, state } = {}) {
    Object.assign(this, {
      scene,
      onOpen,
      group: null,
      color: "theme",
      lit: null,
      shown: new Set(),
      items: new WeakMap(),
    });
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
    const growth = group ? clamp(this.scene.typical.ink / group.share, 1, largest("documents") / largest("count")) : 1;
    for (const dot of this.dots) {
      dot.radius = group ? this.scene.scale * Math.sqrt(growth * dot.count) : dot.r;
      dot.node.setAttribute("r", dot.radius);
    }
    this.colorBy(group ? "typical" : this.color);
  }

  // "theme", "time" or "typical". One that the map does not have is taken as "theme".
  colorBy(color) {
    const { time, typical, plain } = this.scene;
    const offered = { theme: true, time, typical: this.group };
    this.color = offered[color] ? color : "theme";
    const paint = {
      theme: (dot) => `${this.themes.get(dot.theme)?.color ?? plain}a8`,
      time: (dot) => (dot.time === null ? NO_VALUE : onRamp(time.ramp, dot.time)),
      typical: (dot) => onRamp(typical.ramp, dot.typical),
    }[this.color];
    for (const dot of this.dots) dot.node.setAttribute("fill", paint(dot));
    this.root.classList.toggle("cg-shaded", this.color !== "theme");
    this.legend.replaceChildren(...this.legendParts());
    this.switches.hidden = !time && !this.group;
    for (const node of this.switches.children) {
      node.hidden = !offered[node.value];
      node.setAttribute("aria-pressed", node.value === this.color);
    }
    const weight = (dot) =>
      dot.count * dot.prominence * (this.color === "typical" ? clamp(dot.typical, 0.1, 1) ** typical.emphasis : 1);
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
      add(
        region,
        svg("path", { class: region.level === 1 ? "cg-region" : "cg-subregion", "data-id": region.id, d: region.path }),
      );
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
    this.view = html(
      "div",
      { class: "cg-view", tabindex: 0, role: "application", "aria-label": help },
      this.world,
      this.labels,
    );
    this.tooltip = html("div", { class: "cg-tooltip", "aria-live": "polite" });
    this.frame = html("div", { class: "cg-frame" }, this.view, this.tooltip);
    this.legend = html("div", { class: "cg-legend" });
    this.switches = html(
      "div",
      { class: "cg-buttons", role: "group", "aria-label": "Colour by" },
      ...["Theme", "Time", "Typical"].map((label) => {
        const value = label.toLowerCase();
        return Object.assign(
          button(label, `Colour by ${value}`, () => this.colorBy(value)),
          { value },
        );
      }),
    );
    this.zoomers = html(
      "div",
      { class: "cg-buttons", role: "group", "aria-label": "Zoom" },
      button("+", "Zoom in", () => this.zoomBy(2)),
      button("−", "Zoom out", () => this.zoomBy(0.5)),
      button("All", "Show all", () => this.zoomTo(null)),
    );
    this.root = html(
      "div",
      { class: "cg-map" },
      this.frame,
      html("div", { class: "cg-bar" }, this.legend, this.switches, this.zoomers),
    );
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
    const { camera } = this,
      { zoom, scale, pixels } = camera;
    this.point(null);
    this.root.classList.toggle("cg-zoomed", zoom > 1);
    [zoom === DEEPEST_ZOOM, zoom === 1, zoom === 1].forEach((off, i) => {
      this.zoomers.children[i].setAttribute("aria-disabled", off);
    });
    if (!pixels) return;
    const corner = camera.project({ x: 0, y: 0 }),
      height = (pixels * this.scene.height) / this.scene.width;
    // Panning only slides the two sheets, so the browser need not paint thousands of dots again.
    for (const { style } of [this.world, this.labels]) {
      style.width = style.height = `${zoom * 100}%`;
      style.transform = `translate(${Math.round(corner.x)}px, ${Math.round(corner.y)}px)`;
    }
    const shown = new Set();
    for (const label of this.placement()) {
      const { x, y } = camera.project(label),
        half = label.width / 2;
      if (x < half || x > pixels - half || y < label.halfHeight || y > height - label.halfHeight) continue;
      if (!label.node) this.items.set((label.node = lettered(label)), label.item);
      if (label.scale !== scale)
        label.node.setAttribute("transform", `translate(${label.x * scale} ${label.y * scale})`);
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
    const { zoom, scale } = this.camera,
      step = Math.floor(Math.log2(zoom) * STEPS_IN_A_DOUBLING);
    if (!this.placements.has(step)) {
      const least = (scale / zoom) * 2 ** (step / STEPS_IN_A_DOUBLING);
      this.placements.set(step, placed(wishes(this.regions, this.ranked, least), this.scene, least, this.measure));
    }
    return this.placements.get(step);
  }

  isDimmed(theme) {
    return this.lit !== null && (theme ?? "") !== this.lit;
  }

  // The reader

  listen() {
    const { view, camera } = this;
    listenForGestures(view, camera, (event) => this.open(this.itemAt(event)));
    view.addEventListener("pointermove", (event) => event.buttons || this.point(this.itemAt(event)));
    view.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.point(null));
    view.addEventListener("blur", () => this.point(null));
    view.addEventListener("keydown", (event) => {
      const action = {
        "+": () => this.zoomBy(2),
        "=": () => this.zoomBy(2),
        "-": () => this.zoomBy(0.5),
        0: () => this.zoomTo(null),
        n: () => this.pointToNext(1),
        p: () => this.pointToNext(-1),
        Enter: () => this.open(this.pointed),
        Escape: () => this.point(null),
        ...(camera.zoom > 1 && {
          ArrowLeft: () => camera.panBy(60, 0),
          ArrowRight: () => camera.panBy(-60, 0),
          ArrowUp: () => camera.panBy(0, 60),
          ArrowDown: () => camera.panBy(0, -60),
        }),
      }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    });
  }

  zoomBy(factor) {
    this.camera.flyTo({ zoom: clamp(this.camera.zoom * factor, 1, DEEPEST_ZOOM) });
  }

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
    const items = [...this.shown].map((label) => label.item),
      place = items.indexOf(this.pointed);
    this.point(items.at(place < 0 ? Math.min(step, 0) : (place + step) % items.length));
  }

  point(item) {
    if ((item ?? null) === this.pointed) return;
    this.pointed = item ?? null;
    filled(this.ring, item?.isTopic ? { cx: item.x, cy: item.y, r: item.radius } : { r: 0 }, []);
    if (!item) return this.tooltip.replaceChildren();
    this.tooltip.replaceChildren(
      html("b", { dir: "auto" }, item.name),
      ...this.facts(item).map((fact) => html("div", {}, fact)),
    );
    const { x, y } = this.camera.project(item),
      { offsetWidth, offsetHeight } = this.tooltip;
    const clearance = Math.max((item.radius ?? 0) * this.camera.scale, 22) + 6,
      room = this.frame.offsetHeight - offsetHeight;
    const above = y - clearance - offsetHeight;
    this.tooltip.style.left = `${clamp(x - offsetWidth / 2, 0, this.camera.pixels - offsetWidth)}px`;
    this.tooltip.style.top = `${clamp(above < 0 ? y + clearance : above, 0, room)}px`;
  }

  facts(item) {
    if (!item.isTopic)
      return [
        item.id
          ? `Theme ${item.id} · ${counted(item.documents)}${this.group ? " in all" : ""}`
          : "Topics that are in no theme",
      ];
    const count = this.group
      ? `${item.count.toLocaleString("en")} of its ${counted(item.documents)} in ${this.group.name}`
      : counted(item.documents);
    return [`Topic · ${count}`, ...(item.theme ? [`In ${this.themes.get(item.theme).name}`] : [])];
  }
}
