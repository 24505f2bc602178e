// The picture of the board: what is held, where it may go, and its motion.

/** @import { Frame, Offers, Point, State } from "./api.js" */
import { byId, picture } from "./dom.js";
import { minus, partWay } from "./geometry.js";

/** In milliseconds. */
const STEP_TIME = 110;
const LONGEST_MOTION = 1400;
/** A small board is not blown up beyond this many pixels to a cell. */
const LARGEST_CELL = 130;

export class Board {
  element = byId("board");
  /** @type {SVGSVGElement | null} */
  #svg = null;
  /** @type {Map<number, Point>} */
  #centres = new Map();
  #unit;

  /** @param {number} unit */
  constructor(unit) {
    this.#unit = unit;
  }

  /** @param {State} state */
  draw(state) {
    this.#svg = picture(state.svg);
    this.#svg.setAttribute("aria-hidden", "true");
    this.#svg.style.maxWidth = `${(this.#svg.viewBox.baseVal.width / this.#unit) * LARGEST_CELL}px`;
    this.#centres = new Map(state.pieces.map((piece) => [piece.id, piece.at]));
    this.element.replaceChildren(this.#svg);
    this.element.classList.toggle("solved", state.solved);
  }

  /**
   * @param {number} piece
   * @returns {Point | undefined}
   */
  centre(piece) {
    return this.#centres.get(piece);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointer(event) {
    const inverse = this.#svg?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(inverse);
    return [x, y];
  }

  /**
   * @param {number[]} held
   * @param {Offers | null} offers
   */
  mark(held, offers) {
    for (const stop of this.element.querySelectorAll(".stop")) stop.remove();
    for (const piece of this.element.querySelectorAll(".piece")) {
      piece.classList.toggle("held", held.includes(Number(piece.getAttribute("data-piece"))));
    }
    const taken = new Set([String(this.centre(held[0]))]);
    offers?.stops.forEach(({ at }, index) => {
      if (!at || taken.has(String(at))) return;
      taken.add(String(at));
      const dot = document.createElementNS("http://www.w3.org/2000/svg", "circle");
      const attributes = { class: "stop", "data-stop": index, cx: at[0], cy: at[1], r: this.#unit / 10 };
      for (const [name, value] of Object.entries(attributes)) dot.setAttribute(name, String(value));
      this.#svg?.append(dot);
    });
  }

  /** @param {Point | null} at The stop to pick out. */
  light(at) {
    for (const dot of this.element.querySelectorAll(".stop")) {
      dot.classList.toggle("near", `${dot.getAttribute("cx")},${dot.getAttribute("cy")}` === String(at));
    }
  }

  /**
   * Shows a piece away from where it lies, or with `null` puts it back.
   * @param {number} piece
   * @param {Point | null} at
   * @param {boolean} isDragged
   */
  carry(piece, at, isDragged) {
    const [shape, home] = [this.element.querySelector(`[data-piece="${piece}"]`), this.centre(piece)];
    if (!(shape instanceof SVGElement) || !home) return;
    const [x, y] = minus(at ?? home, home);
    shape.classList.toggle("dragged", isDragged);
    shape.style.transform = `translate(${x}px, ${y}px)`;
  }

  /**
   * @param {Frame[]} frames
   * @param {() => boolean} isWanted
   * @returns {Promise<void>}
   */
  async animate(frames, isWanted) {
    if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const stepTime = Math.min(STEP_TIME, LONGEST_MOTION / frames.length);
    const start = performance.now();
    this.mark([], null);
    for (let done = 0; done < frames.length; ) {
      await new Promise(requestAnimationFrame);
      if (!isWanted()) return;
      const reached = (performance.now() - start) / stepTime;
      frames.slice(done, Math.ceil(reached)).forEach((frame, index) => {
        const share = Math.min(1, reached - done - index);
        for (const { piece, points } of frame) {
          if (points.length) this.carry(piece, partWay(points, share), false);
        }
      });
      done = Math.floor(reached);
    }
  }
}
