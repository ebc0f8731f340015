// The view that lists a page's puzzles.

import { drawStill } from "./board.js";
import { fromTemplate, part, write } from "./dom.js";
import { loadProgress } from "./storage.js";
import { counted, figure, starSigns } from "./wording.js";

/** @import { Cover } from "./data.js" */

/** @param {Cover} cover */
export function starsOf(cover) {
  return loadProgress(cover.id)?.stars ?? 0;
}

/**
 * Not if it can only be watched, has no solution, or is solved already.
 * @param {Cover} cover
 */
export function canEarnStars(cover) {
  return cover.isPlayable && cover.par !== null && !cover.isSolved;
}

/**
 * What a puzzle is called, unless the page's title says it already.
 * @param {Cover} cover
 */
export function ownNameOf({ title, name }) {
  return title || (name === document.title ? "" : name);
}

/** @param {Cover[]} covers */
export function menuView(covers) {
  const root = fromTemplate("menu");
  root.append(...covers.map((cover, at) => cardOf(cover, at + 1)));
  return root;
}

/**
 * @param {Cover} cover
 * @param {number} number
 */
function cardOf(cover, number) {
  const card = fromTemplate("card");
  const stars = starsOf(cover);
  const name = ownNameOf(cover);
  part(card, "link", HTMLAnchorElement).href = `#${number}`;
  drawStill(part(card, "board", SVGSVGElement), cover.scene, cover.sprites);
  write(card, "name", name ? `${number}. ${name}` : `Puzzle ${number}`);
  write(card, "facts", factsOf(cover).join(" · "));
  const rating = write(card, "stars", canEarnStars(cover) ? starSigns(stars) : "");
  rating.setAttribute("aria-label", stars ? counted(stars, "star") : "not solved yet");
  rating.classList.toggle("earned", stars > 0);
  rating.hidden = !canEarnStars(cover);
  return card;
}

/** @param {Cover} cover */
function factsOf({ par, tier, status, isPlayable, isSolved }) {
  if (isSolved) return ["Solved already"];
  if (status === "unsolvable") return ["No solution"];
  const facts = [par === null ? "" : `Par ${figure(par)}`, tier, isPlayable ? "" : "watch only"];
  return facts.filter(Boolean);
}
