// The page holds everything that it can show. This script only chooses what is visible.
"use strict";

const all = (root, selector) => [...root.querySelectorAll(selector)];

// Connects a section's buttons, slider and keys to `show`, which displays one position and
// returns a sentence about it.
function drive(section, show) {
  const slider = section.querySelector("input");
  const play = section.querySelector("[value=play]");
  const last = Number(slider.max);
  const delay = Math.max(20, Math.min(600, 20000 / last));
  let timer = null;

  function go(position) {
    slider.value = position;
    section.querySelector("output").textContent = show(slider.valueAsNumber);
    if (slider.valueAsNumber === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function toggle() {
    if (timer) return pause();
    if (slider.valueAsNumber === last) go(0);
    timer = setInterval(() => go(slider.valueAsNumber + 1), delay);
    play.textContent = "Pause";
  }

  function act(action) {
    if (action === "play") return toggle();
    const now = slider.valueAsNumber;
    pause();
    go({ first: 0, back: now - 1, next: now + 1, last, now }[action]);
  }

  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  section.querySelector(".controls").addEventListener("keydown", (event) => {
    const action = event.key === " " && event.target === slider ? "play" : keys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act(action);
  });
  for (const button of all(section, ".controls button")) {
    button.addEventListener("click", () => act(button.value));
  }
  slider.addEventListener("input", () => act("now"));
  go(0);
}

// Slides the tiles of one board. The stage lists the blank's cell after each move.
function boardStage(stage) {
  const blanks = stage.dataset.blanks.trim().split(" ").map(Number);
  const columns = Number(stage.dataset.columns);
  const side = stage.querySelector("svg").viewBox.baseVal.width / columns;
  const tiles = [];
  const put = (tile, cell) => {
    tiles[cell] = tile;
    tile.dataset.cell = cell;
    tile.style.transform = `translate(${(cell % columns) * side}px, ${Math.floor(cell / columns) * side}px)`;
  };
  for (const tile of all(stage, ".tile")) put(tile, Number(tile.dataset.cell));

  let shown = 0;
  return (move) => {
    while (shown !== move) {
      const blank = blanks[shown];
      shown += Math.sign(move - shown);
      put(tiles[blanks[shown]], blank);
    }
  };
}

// Walks a marker along the route through a maze.
function mazeStage(stage) {
  const route = stage.querySelector(".route").points;
  const walker = stage.querySelector(".walker");
  return (move) => {
    walker.setAttribute("cx", route[move].x);
    walker.setAttribute("cy", route[move].y);
  };
}

// Shows one figure at a time.
function framesStage(stage) {
  const frames = all(stage, "svg");
  return (move) => frames.forEach((frame, number) => frame.classList.toggle("absent", number !== move));
}

function playback(section) {
  const stage = section.querySelector(".stage");
  const show = { board: boardStage, maze: mazeStage, frames: framesStage }[stage.dataset.kind](stage);
  const labels = all(section, ".labels li").map((item) => item.textContent);
  if (labels.length === 0) return;
  drive(section, (move) => {
    show(move);
    return move === 0 ? "Start" : `Move ${move} of ${labels.length}: ${labels[move - 1]}`;
  });
}

// An element exists from the step in `data-from`, up to but not including the one in `data-until`.
function stepThrough(section) {
  const timed = all(section, "[data-from]");
  const expanded = all(section, "[data-expanded]");
  const sentences = all(section, ".sentences li").map((item) => item.textContent);
  const tree = section.querySelector(".tree");

  drive(section, (step) => {
    for (const element of timed) {
      const { from, until = Infinity } = element.dataset;
      element.classList.toggle("absent", step < Number(from) || step >= Number(until));
    }
    for (const element of expanded) {
      element.classList.toggle("current", step === Number(element.dataset.expanded));
      element.classList.toggle("waiting", step < Number(element.dataset.expanded));
    }
    for (const list of all(section, ".list")) {
      list.previousElementSibling.lastElementChild.textContent = `(${all(list, "li:not(.absent)").length})`;
    }
    centre(tree, tree.querySelector(".current") ?? tree.querySelector(".card"));
    return sentences[step];
  });
}

// Scrolls a frame, and not the page, to one of its elements.
function centre(frame, element) {
  const [outer, inner] = [frame, element].map((each) => each.getBoundingClientRect());
  frame.scrollBy((inner.left + inner.right - outer.left - outer.right) / 2, inner.top - outer.top - outer.height / 3);
}

all(document, "#solution").forEach(playback);
all(document, "#search").forEach(stepThrough);
all(document, "#space .tree").forEach((frame) => centre(frame, frame.querySelector(".card")));
