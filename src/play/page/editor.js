// A plain text area, over a copy of its text that carries the colours and the underlines.

/** @import { Place, Problem } from "./api.js" */
import { button, byId, make, typed } from "./dom.js";

const TOKENS = /(\/\/.*)|(["“„](?:\\.|[^"”“\\])*["”“]?)|^([a-z]{2,})\b/g;

export class Editor {
  #area = typed("text", HTMLTextAreaElement);
  #mirror = byId("mirror");
  /** What each line of the copy was drawn from. @type {string[]} */
  #drawn = [];
  /** @type {Problem[]} */
  #problems = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.#area.oninput = () => {
      this.#paint();
      changed();
    };
    // The text area is as large as its text, so only the pane round it may scroll.
    this.#area.onscroll = () => this.#area.scrollTo(0, 0);
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    this.#area.value = text;
    this.#paint();
  }

  /**
   * Replaces the text as typing would, so that it can be undone.
   * @param {string} text
   */
  retype(text) {
    if (text === this.text) return;
    const caret = this.#area.selectionStart;
    this.#area.focus({ preventScroll: true });
    this.#area.select();
    if (!document.execCommand("insertText", false, text)) {
      this.#area.value = text;
      this.#area.dispatchEvent(new Event("input"));
    }
    this.#area.setSelectionRange(caret, caret);
  }

  /** @param {Problem[]} problems */
  report(problems) {
    this.#problems = problems;
    this.#paint();
    byId("problems").replaceChildren(...problems.map((problem) => this.#item(problem)));
    const health = byId("health");
    const worst = ["error", "warning"].find((kind) => problems.some((p) => p.severity === kind));
    const count = problems.filter((problem) => problem.severity === worst).length;
    health.className = worst ?? "";
    health.textContent = worst ? `${count} ${worst}${count === 1 ? "" : "s"}` : "No errors";
  }

  /**
   * @param {Problem} problem
   * @returns {HTMLElement}
   */
  #item({ severity, code, message, hint, start, end }) {
    const reveal = () => {
      this.#area.focus({ preventScroll: true });
      this.#area.setSelectionRange(this.#offset(start), this.#offset(end));
      this.#mirror.children[start.line]?.scrollIntoView({ block: "center" });
    };
    const heading = make("b", {}, `Line ${start.line + 1}, ${severity} ${code}: `);
    const parts = [heading, message, make("small", {}, hint ?? "")];
    return make("li", { class: severity }, button({}, reveal, ...parts));
  }

  /**
   * @param {Place} place
   * @returns {number}
   */
  #offset({ line, character }) {
    return this.text.split("\n", line).reduce((sum, text) => sum + text.length + 1, character);
  }

  #paint() {
    const lines = this.text.split("\n");
    byId("sheet").style.setProperty("--columns", String(widestRow(lines)));
    lines.forEach((text, number) => {
      const here = this.#problems.filter((p) => p.start.line <= number && number <= p.end.line);
      const key = here.length ? text + JSON.stringify(here) : text;
      if (this.#drawn[number] === key) return;
      this.#drawn[number] = key;
      const [old, line] = [this.#mirror.children[number], painted(text, number, here)];
      if (old) old.replaceWith(line);
      else this.#mirror.append(line);
    });
    for (; this.#drawn.length > lines.length; this.#drawn.pop()) this.#mirror.lastChild?.remove();
  }
}

/**
 * The columns that the widest picture needs. A character beyond Latin may take two.
 * @param {string[]} lines
 * @returns {number}
 */
function widestRow(lines) {
  let [widest, isPicture] = [0, false];
  for (const line of lines.map((text) => text.replace(/\/\/.*/, "").trimEnd())) {
    if (isPicture) widest = Math.max(widest, line.replace(/[\u0250-\uffff]/g, "..").length);
    if (/[{}]/.test(line)) isPicture = line.endsWith("{") && !/^\s*solution/i.test(line);
  }
  return widest;
}

/**
 * @param {string} text
 * @param {number} number
 * @param {Problem[]} problems
 * @returns {HTMLElement}
 */
function painted(text, number, problems) {
  const marks = [...text.matchAll(TOKENS)].map((match) => ({
    from: match.index,
    to: match.index + match[0].length,
    kind: match[1] ? "comment" : match[2] ? "quoted" : "keyword",
  }));
  for (const { severity, start, end } of problems) {
    const from = start.line < number ? 0 : Math.min(start.character, text.length);
    // What is missing has no width, and still needs an underline.
    const to = Math.max(from + 1, end.line > number ? text.length : end.character);
    marks.push({ from, to, kind: severity });
  }
  const cuts = [...new Set([0, text.length, ...marks.flatMap((mark) => [mark.from, mark.to])])];
  cuts.sort((a, b) => a - b);
  const parts = cuts.slice(1).map((to, index) => {
    const kinds = marks.filter((mark) => mark.from < to && to <= mark.to).map((mark) => mark.kind);
    return make("span", { class: kinds.join(" ") }, text.slice(cuts[index], to) || "\u00a0");
  });
  return make("div", {}, ...parts);
}
