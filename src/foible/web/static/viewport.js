// A drawing of nodes that can be dragged, zoomed, and crossed with the arrow keys.

import { fill, html, keyed, svg } from "./dom.js";

const [SMALLEST, LEGIBLE, FITS_UP_TO, LARGEST] = [0.15, 0.85, 1.45, 2.5];
const MARGIN = 85;
const FEW_ENOUGH_TO_FIT = 12;
const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Viewport {
  #place;
  #choose;
  #sheet = svg("g");
  #frame;
  #legend = html("p.legend.hint");
  #positions = new Map();
  #chosen = null;
  #centre = { x: 0, y: 0 };
  #scale = 0;

  /** `choose` is called with the key of a node. */
  constructor(place, label, choose) {
    [this.#place, this.#choose] = [place, choose];
    this.#frame = svg("svg", { role: "group", "aria-label": label }, this.#sheet);
    this.#frame.addEventListener("pointerdown", (event) => this.#drag(event));
    this.#frame.addEventListener("keydown", (event) => this.#cross(event));
    this.#frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => this.#look()).observe(place);
  }

  /** A node's group, at its position. */
  node(key, selector, attributes, ...children) {
    const { x, y } = this.#positions.get(key);
    const isChosen = key === this.#chosen;
    const own = { role: "button", "aria-pressed": isChosen, tabindex: isChosen ? 0 : -1, "data-key": key };
    const placed = { transform: `translate(${x} ${y})`, onclick: () => this.#choose(key) };
    return svg(`g.node${selector}`, { ...own, ...placed, ...attributes }, children);
  }

  /** `positions` maps each key to `{x, y}`. `drawing` is called once they are known. */
  show(positions, chosen, legend, drawing) {
    const isNew = positions !== this.#positions;
    const hasMoved = chosen !== this.#chosen;
    [this.#positions, this.#chosen] = [positions, chosen];
    this.#legend.textContent = legend;
    if (!this.#frame.isConnected) fill(this.#place, this.#frame, this.#buttons(), this.#legend);
    fill(this.#sheet, drawing());
    if (isNew) this.#fit(positions.size > FEW_ENOUGH_TO_FIT ? LEGIBLE : SMALLEST);
    else if (hasMoved) this.#reveal();
  }

  #buttons() {
    const button = (text, label, onclick) => html("button", { "aria-label": label, onclick }, text);
    return html(
      "div.zoom",
      button("−", "Zoom out", () => this.#zoom(1 / 1.3)),
      button("+", "Zoom in", () => this.#zoom(1.3)),
      button("Fit", "Fit it all in", () => this.#fit(SMALLEST)),
    );
  }

  /** Shows it all or, if that would be smaller than `smallest`, as much as fits around the chosen node. */
  #fit(smallest) {
    const sides = { x: this.#place.clientWidth, y: this.#place.clientHeight };
    const spans = Object.keys(sides).map((axis) => {
      const values = [...this.#positions.values()].map((position) => position[axis]);
      return [axis, Math.min(...values) - MARGIN, Math.max(...values) + MARGIN];
    });
    this.#scale = Math.max(smallest, Math.min(FITS_UP_TO, ...spans.map(([axis, low, high]) => sides[axis] / (high - low))));
    for (const [axis, low, high] of spans) {
      const reach = Math.min(sides[axis] / this.#scale, high - low) / 2;
      this.#centre[axis] = Math.max(low + reach, Math.min(high - reach, this.#positions.get(this.#chosen)[axis]));
    }
    this.#look();
  }

  #reveal() {
    const { x, y } = this.#positions.get(this.#chosen);
    const isBeyond = (offset, side) => Math.abs(offset) * this.#scale > side / 2 - 50;
    const { clientWidth, clientHeight } = this.#place;
    if (isBeyond(x - this.#centre.x, clientWidth) || isBeyond(y - this.#centre.y, clientHeight)) this.#centre = { x, y };
    this.#look();
  }

  #look() {
    if (!this.#scale || !this.#place.clientWidth) return;
    const [width, height] = [this.#place.clientWidth / this.#scale, this.#place.clientHeight / this.#scale];
    this.#frame.setAttribute("viewBox", [this.#centre.x - width / 2, this.#centre.y - height / 2, width, height].join(" "));
  }

  /** The point `[x, y]` pixels from the middle stays where it is. */
  #zoom(factor, [x, y] = [0, 0]) {
    const scale = Math.max(SMALLEST, Math.min(LARGEST, this.#scale * factor));
    const shift = 1 / this.#scale - 1 / scale;
    [this.#centre, this.#scale] = [{ x: this.#centre.x + x * shift, y: this.#centre.y + y * shift }, scale];
    this.#look();
  }

  #wheel(event) {
    event.preventDefault();
    const { left, top, width, height } = this.#place.getBoundingClientRect();
    this.#zoom(Math.exp(-event.deltaY / 400), [event.clientX - left - width / 2, event.clientY - top - height / 2]);
  }

  #drag(press) {
    if (press.button || !press.isPrimary) return;
    const [from, over] = [this.#centre, new AbortController()];
    const move = (event) => {
      const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
      if (event.pointerId !== press.pointerId || Math.hypot(x, y) < 4) return;
      // With the pointer captured, letting go over a node does not choose it.
      this.#frame.setPointerCapture(press.pointerId);
      this.#centre = { x: from.x - x / this.#scale, y: from.y - y / this.#scale };
      this.#look();
    };
    addEventListener("pointermove", move, { signal: over.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => over.abort(), { signal: over.signal });
  }

  #cross(event) {
    if (!(event.key in HEADINGS)) return;
    event.preventDefault();
    const [[east, south], from] = [HEADINGS[event.key], this.#positions.get(this.#chosen)];
    let [nearest, least] = [this.#chosen, Infinity];
    for (const [key, { x, y }] of this.#positions) {
      const ahead = (x - from.x) * east + (y - from.y) * south;
      const effort = ahead + 2 * Math.abs((x - from.x) * south + (y - from.y) * east);
      if (ahead > 0 && effort < least) [nearest, least] = [key, effort];
    }
    this.#choose(nearest);
    keyed(this.#sheet, nearest).focus({ preventScroll: true });
  }
}
