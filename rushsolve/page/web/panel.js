// One search of a replay: its counts, its plot, and the board of the state that is in focus.

import { BoardView } from "./board.js";
import { fromTemplate, part, write } from "./dom.js";
import { Plot } from "./plot.js";
import { describe } from "./position.js";
import { ARROWS } from "./routes.js";
import { EXPANDED, FRONTIER } from "./search.js";
import { amount, figure } from "./wording.js";

/** @import { Search } from "./search.js" */
/** @import { Space } from "./space.js" */

export class Panel {
  root = fromTemplate("panel");
  #pointed = -1;

  /**
   * @param {Space} space
   * @param {Search} search
   * @param {(state: number) => void} point Is told the state that is pointed at, or -1.
   */
  constructor(space, search, point) {
    const canvas = part(this.root, "plot", HTMLCanvasElement);
    this.space = space;
    this.search = search;
    this.plot = new Plot(canvas, space);
    this.board = new BoardView(part(this.root, "board", SVGSVGElement), space.data.scene);
    write(this.root, "name", search.data.name);
    canvas.setAttribute(
      "aria-label",
      `The states of ${search.data.name}. Use the arrow keys to choose one.`,
    );

    const redraw = () => {
      this.plot.layOut();
      this.show(this.#pointed);
    };
    new ResizeObserver(redraw).observe(canvas);
    document.addEventListener("themechange", redraw);
    canvas.addEventListener("pointermove", (event) => point(this.plot.stateAt(event)));
    canvas.addEventListener("pointerdown", (event) => point(this.plot.stateAt(event)));
    // After a click the arrows must still step, so only Tab gives a plot the keys.
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
    // A finger leaves as soon as it has tapped.
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(-1));
    canvas.addEventListener("keydown", (event) => {
      if (event.key === "Escape") point(-1);
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const from = [this.#pointed, search.latest, space.graph.start].filter((each) => each >= 0);
      point(this.plot.stateBeside(from[0], ARROWS[event.key]));
    });
  }

  /** @param {number} pointed A state, or -1 for the one that the search has come to. */
  show(pointed) {
    const { root, search, space } = this;
    const goal = search.hasEnded ? (search.data.solution.at(-1) ?? -1) : -1;
    const showsSolution = pointed < 0 && goal >= 0;
    const focus = pointed >= 0 ? pointed : showsSolution ? goal : search.latest;
    this.#pointed = pointed;
    this.plot.draw(search, focus, showsSolution);

    write(root, "expanded", figure(search.done));
    write(root, "frontier", search.hasFrontier ? figure(search.frontierSize) : "unknown");
    write(root, "outcome", this.#outcome());
    const pieces = focus < 0 ? [] : space.piecesOf(focus);
    this.board.show(pieces);
    this.board.svg.setAttribute("aria-label", describe(pieces, space.data.scene));
    const [title, facts] = showsSolution ? ["The goal", ""] : this.#describe(focus);
    write(root, "state", title);
    write(root, "facts", facts);
    // Only pointing is read out: a replay that plays would drown a screen reader.
    const isPointing = pointed >= 0 && root.contains(document.activeElement);
    part(root, "focus", HTMLElement).setAttribute("aria-live", isPointing ? "polite" : "off");
  }

  #outcome() {
    const { data, isCut, done, length } = this.search;
    const { status, cost, expanded } = data;
    const results = {
      solved: `Solved: ${amount(cost ?? 0, this.space.data.unit)}.`,
      unsolvable: "There is no solution.",
      limit: "It stopped with no solution.",
      failed: "This search failed.",
    };
    if (!isCut) return done === length ? results[status] : "";
    const cut = `The replay stops after ${figure(length)} of ${figure(expanded)} expansions.`;
    return done === length ? `${cut} ${results[status]}` : cut;
  }

  /**
   * @param {number} state
   * @returns {[title: string, facts: string]}
   */
  #describe(state) {
    const { search } = this;
    if (state < 0) return ["This state is not in the picture", "It was reached from the goal."];
    const mark = search.marks[state];
    const at = search.expansionOf(state);
    const title = mark === FRONTIER ? "In the frontier" : "Not reached yet";
    if (at >= 0) {
      const { depth, score } = search.ratingAt(at);
      const rating = `Depth ${figure(depth)}${score ? `, score ${score}` : ""}`;
      const number = figure(at + 1);
      if (mark === EXPANDED) return [`Expansion ${number}`, `${rating}.`];
      return [title, `${rating}. It will be expansion ${number}.`];
    }
    const never = `It is not expanded${search.isCut ? " in this replay" : ""}, so it has no score.`;
    if (mark !== FRONTIER) return [search.hasEnded ? "Never reached" : title, never];
    return [title, `Depth ${figure(this.#depthInFrontier(state))}. ${never}`];
  }

  /**
   * By the cheapest of the moves that have led to it.
   * @param {number} state
   */
  #depthInFrontier(state) {
    const { search, space } = this;
    const { first, targets } = space.graph;
    let depth = search.done ? Infinity : 0;
    for (let at = search.roundStart; at < search.done; at++) {
      const parent = search.data.states[at];
      if (parent >= 0 && targets.subarray(first[parent], first[parent + 1]).includes(state)) {
        const cost = space.edgeBetween(parent, state)?.move.cost ?? 1;
        depth = Math.min(depth, search.ratingAt(at).depth + cost);
      }
    }
    return depth;
  }
}
