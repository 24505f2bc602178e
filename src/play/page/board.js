// The picture of the board: what is held, where it may go, and its motion.

/** @import { Frame, Offers, Piece, Point, State } from "./api.js" */
import { byId, picture } from "./dom.js";
import { minus, partWay } from "./geometry.js";

/** In milliseconds. */
const STEP_TIME = 110;
const LONGEST_MOTION = 1400;
/** A small board is not blown up beyond this many pixels to a cell. */
const LARGEST_CELL = 130;
/** A board so many times as wide as it is high has its notes below it, not beside it. */
const WIDE = 2;

export class Board {
  element = byId("board");
  /** @type {SVGSVGElement | null} */
  #svg = null;
  /** @type {Piece[]} */
  #pieces = [];
  #unit;

  /** @param {number} unit */
  constructor(unit) {
    this.#unit = unit;
  }

  /** @param {State} state */
  draw(state) {
    this.#svg = picture(state.svg);
    this.#svg.setAttribute("aria-hidden", "true");
    const { width, height } = this.#svg.viewBox.baseVal;
    this.#svg.style.maxWidth = `${(width / this.#unit) * LARGEST_CELL}px`;
    byId("game").classList.toggle("wide", width > WIDE * height);
    this.#pieces = state.pieces;
    this.element.replaceChildren(this.#svg);
    this.element.classList.toggle("solved", state.solved);
  }

  /**
   * @param {number} piece
   * @returns {Point | undefined}
   */
  centre(piece) {
    return this.#pieces.find(({ id }) => id === piece)?.at;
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
   * Shows a piece and its riders away from where they lie, or with `null` puts it back.
   * @param {number} piece
   * @param {Point | null} at
   * @param {boolean} isDragged
   */
  carry(piece, at, isDragged) {
    const home = this.centre(piece);
    if (!home) return;
    const [x, y] = minus(at ?? home, home);
    for (const { id } of this.#pieces.filter(({ id, host }) => id === piece || host === piece)) {
      const shape = this.element.querySelector(`[data-piece="${id}"]`);
      if (!(shape instanceof SVGElement)) continue;
      shape.classList.toggle("dragged", isDragged);
      shape.style.transform = `translate(${x}px, ${y}px)`;
    }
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
