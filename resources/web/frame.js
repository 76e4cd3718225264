// What the phone page and the staff page both have around their content: notices, a question, and redrawing.

import { h, patch } from "./dom.js";
import { button, buttons } from "./parts.js";
import { onChange, reconnected, state, update } from "./state.js";
import { guardTaps, meaning, redraw } from "./taps.js";

const dialog = document.getElementById("question");

/** Draws `page()` now, after every change, and every second for its clocks. */
export function keepDrawn(page, offline, afterwards = () => {}) {
  let shownView = "";
  function render() {
    const content = page();
    redraw(() => {
      const root = document.getElementById("page");
      root.setAttribute("aria-busy", state.busy);
      patch(root, content);
      patch(document.getElementById("notices"), notices(offline));
      showQuestion(root);
      afterwards();
      const view = `${state.tab} ${state.visits}`;
      if (view !== shownView) scrollTo(0, 0);
      shownView = view;
    });
  }
  guardTaps();
  onChange(render);
  dialog.addEventListener("cancel", () => update({ question: null }));
  render();
  setInterval(() => document.hidden || render(), 1000);
}

/** For the events that are about the connection itself. Any other is kept under its name. */
export function hearLink(name, value) {
  if (name === "time") state.clockOffset = value.now - Date.now() / 1000;
  else if (name === "displaced") update({ displaced: true });
  else if (name === "online" && value) reconnected();
  else update({ [name]: value });
}

function notices(offline) {
  const { displaced, online, problem } = state;
  const paused = "This page is paused, as you have it open in other tabs too. Tap to go on here.";
  return [
    displaced ? h("button.notice", { type: "button" }, paused) : !online && h("p.notice", offline),
    problem &&
      h("button.notice.problem", { type: "button", onclick: () => update({ problem: "" }) }, problem),
  ];
}

/** A question goes with the button that raised it, such as when the game ends meanwhile. */
function showQuestion(root) {
  const stands = (about) => [...root.querySelectorAll("button")].some((each) => meaning(each) === about);
  if (state.question && !stands(state.question.about)) state.question = null;
  if (!state.question) return dialog.close();
  const { title, cost, yes, no, run } = state.question;
  const close = () => update({ question: null });
  const choice = buttons(
    button(no, close),
    button(yes, () => (close(), run()), "danger"),
  );
  patch(dialog, h("div.stack", h("h2", { id: "asked" }, title), h("p.muted", cost), choice));
  if (!dialog.open) dialog.showModal();
}
