// A tap counts only for the button that the player saw. This holds for every button, whatever drew it.

const DOUBLE_TAP = 800; // ms within which another tap on the same spot is part of the first
const THUMB = 44; // px
const REACTION = 500; // ms that it takes to notice a change and hold back a tap

let lastTap = null; // { x, y, button, at }
let changes = []; // each { at, meaning, box }; the box is where that button was before, if anywhere

/** What a button does, as far as the player can tell: its card, its group and its words, unless it has a key. */
export function meaning(button) {
  const parts = [button.dataset.key ? "" : button.textContent];
  for (let each = button; each; each = each.parentElement)
    parts.push(each.dataset.key, each.getAttribute("aria-label"));
  return parts.filter(Boolean).join("\n");
}

/** Runs `draw`, and notes which buttons it has moved or brought in. */
export function redraw(draw) {
  const before = boxes();
  draw();
  const at = performance.now();
  changes = changes.filter((change) => at - change.at < REACTION);
  for (const [key, { x, y }] of boxes()) {
    const box = before.get(key);
    if (box?.x !== x || box.y !== y) changes.push({ at, meaning: key, box });
  }
}

function boxes() {
  const shown = [...document.querySelectorAll("button")].filter((button) => button.offsetHeight);
  return new Map(shown.map((button) => [meaning(button), button.getBoundingClientRect()]));
}

export function guardTaps() {
  function judge(event) {
    const button = event.target.closest("button");
    if (!button) return;
    const tap = { ...pointOf(event, button), button, at: performance.now() };
    const again = lastTap && repeats(tap, lastTap);
    const counts = !again && !changes.some((change) => surprises(change, tap));
    if (again || counts) lastTap = tap;
    if (counts) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener("click", judge, { capture: true });
}

/** A key or a screen reader presses a button without pointing at it. */
function pointOf({ detail, clientX, clientY }, button) {
  const { x, y, width, height } = button.getBoundingClientRect();
  return detail ? { x: clientX, y: clientY } : { x: x + width / 2, y: y + height / 2 };
}

const repeats = (tap, earlier) =>
  tap.at - earlier.at < DOUBLE_TAP &&
  (tap.button === earlier.button || Math.hypot(tap.x - earlier.x, tap.y - earlier.y) < THUMB);

function surprises({ at, meaning: changed, box }, { x, y, button, at: now }) {
  const wasThere = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  return now - at < REACTION && changed === meaning(button) && !wasThere;
}
