// The view in which a solution is watched.

import { encodeMoves, writeAddress } from "./address.js";
import { BoardView, drawGoal } from "./board.js";
import { fromTemplate, listButton, onPress, part, write } from "./dom.js";
import { Game } from "./game.js";
import { frameRound } from "./marks.js";
import { afterMove, describe, newPieces, withLabel } from "./position.js";
import { keep } from "./resume.js";
import { reversed, routeOf } from "./routes.js";
import { Transport } from "./transport.js";
import { counted } from "./wording.js";

/** @import { Cover, Move, Solution } from "./data.js" */
/** @import { SolvedGraph } from "./graph.js" */

const MOVES_PER_SECOND = 1.25;
const TOO_LARGE =
  "This puzzle has too many positions to fit in a page, so you can watch it but not play it.";

export class WatchView {
  root = fromTemplate("watch");
  #shown = Number.NaN;

  /**
   * @param {Cover} cover
   * @param {SolvedGraph | null} graph
   * @param {Solution} solution
   * @param {{ number: number, step: number, speed: number }} place
   */
  constructor(cover, graph, solution, { number, step, speed }) {
    const { root } = this;
    this.cover = cover;
    this.solution = solution;
    this.number = number;
    this.board = new BoardView(part(root, "board", SVGSVGElement), cover.scene);
    drawGoal(root, cover);

    this.positions = [newPieces(cover.scene.pieces, cover.sprites)];
    this.words = solution.moves.map((move, at) => {
      this.positions.push(afterMove(this.positions[at], move, cover.sprites));
      return withLabel(move.words, this.positions[at], move);
    });
    this.items = this.words.map((words, at) =>
      listButton(words, () => this.transport.goTo(at + 1)),
    );
    part(root, "moves", HTMLElement).replaceChildren(...this.items);

    write(root, "notice", graph ? "" : TOO_LARGE);
    if (graph) onPress(root, "take-over", () => this.#takeOver(graph));
    else part(root, "take-over", HTMLElement).remove();

    const timeline = {
      last: solution.moves.length,
      stepsPerSecond: MOVES_PER_SECOND,
      label: "Move",
    };
    /** @type {Transport} */
    this.transport = new Transport({ ...timeline, show: (at) => this.#show(at) }, speed);
    part(root, "controls", HTMLElement).replaceWith(this.transport.root);
    this.transport.goTo(step);
    requestAnimationFrame(() => this.#scrollList()); // By then the list has a size.
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    return this.transport.press(event);
  }

  /** @param {number} step How many moves have been made. */
  #show(step) {
    const { moves, solves } = this.solution;
    const pieces = this.positions[step];
    const isSolved = solves && step === moves.length;
    const { speed } = this.transport;
    if (step === this.#shown + 1) {
      this.board.moveTo(pieces, { route: routeOf(moves[step - 1]), speed, isSolved });
    } else if (step === this.#shown - 1) {
      this.board.moveTo(pieces, { route: reversed(routeOf(moves[step])), speed });
    } else if (step !== this.#shown) {
      this.board.show(pieces);
    }

    // A piece that appears, as a sudoku's digit does, is easy to miss.
    const added = newPieces(moves[step - 1]?.added ?? [], this.cover.sprites);
    this.board.overlay.replaceChildren(...(added.length === 1 ? added.map(frameRound) : []));

    this.items[this.#shown - 1]?.removeAttribute("aria-current");
    this.items[step - 1]?.setAttribute("aria-current", "step");
    this.#shown = step;
    this.#scrollList();

    const caption = this.#caption(step);
    write(this.root, "message", caption).dataset.tone = isSolved ? "won" : "";
    write(this.root, "position", describe(pieces, this.cover.scene));
    writeAddress(this.number, "watch", step);
    return caption;
  }

  /** Brings the last move that was made to the middle of the list. */
  #scrollList() {
    const list = part(this.root, "moves", HTMLElement);
    const { offsetTop = 0, offsetHeight = 0 } = this.items[this.#shown - 1] ?? {};
    list.scrollTop = offsetTop - (list.clientHeight - offsetHeight) / 2;
  }

  /** @param {number} step */
  #caption(step) {
    const { moves, solves } = this.solution;
    const { status, par } = this.cover;
    if (step) {
      const ending = solves ? ". Solved!" : ". These moves do not reach the goal.";
      const move = `Move ${step} of ${moves.length}: ${this.words[step - 1]}`;
      return step < moves.length ? move : move + ending;
    }
    if (status === "unsolvable") return "This puzzle has no solution.";
    if (status === "limit") return "No solution was found, but there may be one.";
    if (solves && !moves.length) return "This puzzle is solved already.";
    const isBest = solves && par === moves.length && this.cover.unit === "moves";
    return `This is the start. ${counted(moves.length, "move")} to go${isBest ? ", the fewest possible" : ""}.`;
  }

  /** @param {SolvedGraph} graph */
  #takeOver(graph) {
    const game = new Game(this.cover, graph);
    for (const [at, move] of this.solution.moves.slice(0, this.#shown).entries()) {
      const name = withLabel(move.name, this.positions[at], move);
      const options = game.options();
      // A block may have gone another way to the same place, or round to where it was.
      const option =
        options.find((each) => each.name === name) ??
        options.find((each) => String(each.move.shifted) === String(move.shifted));
      game.hinted.add(game.now.state);
      if (option) game.play(option);
    }
    keep(game, false);
    location.hash = `${this.number}/play/${encodeMoves(game.played.map((each) => each.name))}`;
  }
}

/**
 * @param {SolvedGraph | null} graph
 * @returns {Solution}
 */
export function bestSolution(graph) {
  /** @type {Move[]} */
  const moves = [];
  for (let edge = graph?.bestEdge(graph.start); edge; edge = graph?.bestEdge(edge.target)) {
    moves.push(edge.move);
  }
  return { moves, solves: graph !== null && graph.movesLeft(graph.start) >= 0 };
}
