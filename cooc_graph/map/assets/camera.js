// The camera: a `zoom` of 1 shows the whole map, and `x` and `y` are the point of the map that is in the middle.

const DEEPEST_ZOOM = 24;

class Camera {
  constructor(scene, onMove) {
    Object.assign(this, { scene, onMove, pixels: 0, zoom: 1, x: scene.width / 2, y: scene.height / 2 });
  }

  get scale() {
    return (this.zoom * this.pixels) / this.scene.width;
  }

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

  panBy(right, down) {
    this.moveTo({ x: this.x - right / this.scale, y: this.y - down / this.scale });
  }

  // The point that is `right` and `down` pixels from the view's middle stays where it is.
  zoomBy(factor, right = 0, down = 0) {
    const zoom = clamp(this.zoom * factor, 1, DEEPEST_ZOOM),
      part = (1 - this.zoom / zoom) / this.scale;
    this.moveTo({ zoom, x: this.x + right * part, y: this.y + down * part });
  }

  flyTo({ zoom, x = this.x, y = this.y }) {
    if (!this.pixels || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.moveTo({ zoom, x, y });
    const from = { ...this },
      start = performance.now();
    const step = () => {
      const part = 1 - (1 - Math.min((performance.now() - start) / 250, 1)) ** 2;
      const between = (first, last) => first + part * (last - first);
      this.moveTo({
        zoom: part < 1 ? 1 / between(1 / from.zoom, 1 / zoom) : zoom,
        x: between(from.x, x),
        y: between(from.y, y),
      });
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
  view.addEventListener(
    "wheel",
    (event) => {
      const engaged = event.ctrlKey || event.metaKey || view.closest(".cg-map").contains(document.activeElement);
      if (!engaged || (camera.zoom === 1 && event.deltaY > 0 && !event.ctrlKey)) return;
      event.preventDefault();
      // A touchpad's pinch comes as small turns of the wheel with Ctrl, and some browsers count in lines.
      const turn = event.deltaY * (event.deltaMode ? 25 : 1) * (event.ctrlKey ? 5 : 1);
      zoomAt(2 ** (-clamp(turn, -150, 150) / 300), event.clientX, event.clientY);
    },
    { passive: false },
  );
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
  for (const end of ["pointerup", "pointercancel"])
    view.addEventListener(end, (event) => pointers.delete(event.pointerId));
  view.addEventListener("click", (event) => travelled <= 5 && onTap(event));
}
