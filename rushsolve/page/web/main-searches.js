// A page that replays searches side by side.

import { readAddress, writeAddress } from "./address.js";
import { fromTemplate, isBrowsersKey, part, showFailure, write } from "./dom.js";
import { Panel } from "./panel.js";
import { Search } from "./search.js";
import { Space } from "./space.js";
import { startTheme } from "./theme.js";
import { Transport } from "./transport.js";
import { unpack } from "./unpack.js";
import { counted, figure } from "./wording.js";

/** @import { SearchesData } from "./data.js" */

const REPLAY_SECONDS = 30; // At normal speed, unless that would be slower than the next.
const MIN_EXPANSIONS_PER_SECOND = 1.5;

async function startSearches() {
  startTheme();
  const data = /** @type {SearchesData} */ (await unpack("searches"));
  const space = new Space(data);
  const root = fromTemplate("replay");
  const searches = data.searches.map((each) => new Search(each, space.graph, data.hasFrontier));
  const panels = searches.map((search) => new Panel(space, search, point));
  const last = Math.max(...searches.map((search) => search.length));

  /** @param {number} state */
  function point(state) {
    for (const panel of panels) panel.show(state);
  }

  /** @type {Transport} */
  const transport = new Transport({
    last,
    label: "Expansions",
    stepsPerSecond: Math.max(MIN_EXPANSIONS_PER_SECOND, last / REPLAY_SECONDS),
    show(step) {
      for (const search of searches) search.seek(step);
      point(-1);
      if (!transport.isPlaying) writeAddress(step);
      const words = `${figure(step)} of ${counted(last, "expansion")}`;
      write(root, "step", words);
      return words;
    },
  });

  const states = counted(space.graph.size, "state");
  const seen = `The whole space is too large to draw, so these are the ${states} that were seen.`;
  write(document, "subtitle", data.isWhole ? `${states} in all` : seen);
  const unit = data.unit === "cost" ? "moves" : data.unit;
  const caveat = data.isWhole ? "" : ", by the paths found";
  write(root, "across", `Left to right: ${unit} from the start${caveat}`);
  const grid = part(root, "panels", HTMLElement);
  const rows = panels.length < 4 ? 1 : Math.max(2, Math.ceil(panels.length / 4));
  grid.style.setProperty("--across", String(Math.ceil(panels.length / rows)));
  grid.classList.toggle("crowded", rows > 1);
  grid.classList.toggle("wide", panels.length === 4);
  grid.classList.toggle("named", data.names.length > 0);
  grid.append(...panels.map((panel) => panel.root));
  part(root, "controls", HTMLElement).replaceWith(transport.root);
  part(document, "view", HTMLElement).replaceChildren(root);
  for (const panel of panels) panel.plot.layOut();

  const goToAddress = () => transport.goTo(Number(readAddress()[0]));
  goToAddress();
  addEventListener("hashchange", goToAddress);
  addEventListener("keydown", (event) => {
    if (!isBrowsersKey(event) && transport.press(event)) event.preventDefault();
  });
}

startSearches().catch(showFailure);
