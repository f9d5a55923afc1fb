import { WORDS } from "./words.js";

const LONGEST_SIDE = 20;
// An arrow key slides the tile that lies this many rows and columns from the blank.
const ARROWS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, 1], ArrowRight: [0, -1] };
const $ = (id) => document.getElementById(id);

let isChinese = navigator.language.startsWith("zh");
let puzzle = { rows: 1, columns: 1, tiles: [], goal: [] };
let movesMade = 0;
// The name of the status line's words, and the value that goes into them.
let status = ["thinking"];
let worker, isSearching, playback;

const isSolved = () => puzzle.tiles.every((tile, cell) => tile === puzzle.goal[cell]);
const position = (cell) => [Math.floor(cell / puzzle.columns), cell % puzzle.columns];
const asText = (tiles) => tiles.map((tile, cell) => (cell % puzzle.columns ? " " : "\n") + tile).join("");

function word(name, value) {
  const words = WORDS[name][Number(isChinese)];
  return typeof words === "function" ? words(value) : words;
}

function translate() {
  document.documentElement.lang = isChinese ? "zh-Hans" : "en";
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = word(node.dataset.word);
  show(...status);
}

function show(name, value) {
  status = [name, value];
  if ($("status").textContent !== word(name, value)) $("status").textContent = word(name, value);
  $("stop").disabled = !isSearching && !playback;
  $("hint").disabled = $("solve").disabled = isSolved();
  puzzle.tiles.forEach((tile, cell) => {
    if (tile === 0) return;
    const [button, [row, column]] = [$("board").children[tile - 1], position(cell)];
    button.style.cssText = `--row: ${row}; --column: ${column}`;
    button.classList.toggle("home", tile === puzzle.goal[cell]);
    button.classList.toggle("hinted", name === "hinted" && tile === value.slides[0]);
  });
}

// A busy worker reads no messages, so the way to cancel its search is to end it.
function stop() {
  if (isSearching) worker = worker.terminate();
  clearInterval(playback);
  isSearching = playback = undefined;
}

// Gives `use` the worker's answer to a question, unless something else is begun first.
function ask(question, use) {
  stop();
  worker ??= new Worker("worker.js", { type: "module" });
  worker.onerror = (event) => receive({ failed: event.message ?? "worker.js", hasCrashed: true });
  worker.onmessage = (event) => receive(event.data);
  worker.postMessage(question);
  isSearching = true;
  show("thinking");

  function receive(answer) {
    if (answer.hasCrashed) stop();
    isSearching = false;
    const trouble = ["failed", "unsolvable"].find((name) => name in answer);
    trouble ? show(trouble, answer[trouble]) : use(answer);
  }
}

function begin(next) {
  if (Math.max(next.rows, next.columns) > LONGEST_SIDE) return show("tooLarge", LONGEST_SIDE);
  [puzzle, movesMade] = [next, 0];
  const size = `${next.rows}x${next.columns}`;
  if (![...$("size").options].some((option) => option.value === size)) $("size").add(new Option(size));
  $("size").value = size;
  $("board").style.cssText = `--rows: ${next.rows}; --columns: ${next.columns}`;
  const button = (tile) =>
    Object.assign(document.createElement("button"), { textContent: tile, onclick: () => play(tile) });
  $("board").replaceChildren(...next.tiles.slice(1).map((_, index) => button(index + 1)));
  show("played", 0);
}

function slide(tile) {
  const [cell, blank] = [puzzle.tiles.indexOf(tile), puzzle.tiles.indexOf(0)];
  [puzzle.tiles[cell], puzzle.tiles[blank]] = [0, tile];
  movesMade += 1;
}

// The tile that lies so many rows and columns from the blank, if the board reaches that far.
function beside([down, right]) {
  const [row, column] = position(puzzle.tiles.indexOf(0));
  const isInside = column + right >= 0 && column + right < puzzle.columns;
  return isInside ? puzzle.tiles[(row + down) * puzzle.columns + column + right] : undefined;
}

function play(tile) {
  if (!tile || !Object.values(ARROWS).map(beside).includes(tile)) return;
  stop();
  slide(tile);
  show(isSolved() ? "won" : "played", movesMade);
}

function watch(way) {
  const slides = [...way.slides];
  const step = () => {
    slide(slides.shift());
    if (slides.length === 0) stop();
    show("solution", way);
  };
  // A long solution is played faster, so that it takes about half a minute.
  playback = setInterval(step, Math.min(200, 30_000 / way.length));
  show("solution", way);
}

function shuffle() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  ask(["shuffle", $("size").value, $("goal").value, Number($("distance").value) || undefined, seed], begin);
}

const about = (method) => [method, asText(puzzle.tiles), asText(puzzle.goal)];
$("shuffle").onclick = $("size").onchange = $("distance").onchange = $("goal").onchange = shuffle;
$("hint").onclick = () => ask(about("hint"), (way) => show("hinted", way));
$("solve").onclick = () => ask(about("solve"), watch);
$("stop").onclick = () => {
  stop();
  show("stopped");
};
$("language").onclick = () => {
  isChinese = !isChinese;
  translate();
};
$("paste").onsubmit = (event) => {
  event.preventDefault();
  ask(["read", $("text").value, $("goal").value], begin);
};
onkeydown = (event) => {
  if (!(event.key in ARROWS) || event.altKey || event.target.matches("select, textarea")) return;
  event.preventDefault();
  play(beside(ARROWS[event.key]));
};

translate();
shuffle();
