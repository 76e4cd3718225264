// Small pieces that the staff page's tabs share.

import { h } from "./dom.js";
import { button, buttons, listing } from "./parts.js";
import { send, state, update } from "./state.js";

/** True if it worked. The row that it came from then folds, unless another has been opened meanwhile. */
export async function chore(path, body) {
  const { chosen } = state;
  const worked = await send(`/staff/${path}`, body);
  if (worked && state.chosen === chosen) update({ chosen: "" });
  return worked;
}

export const slim = (text, onclick, kind = "") => button(text, onclick, `slim.${kind}`);
export const choreButton = (text, path, body, kind) => slim(text, () => chore(path, body), kind);

/** A box whose text is kept under that name in `state.search`, also while another tab is open. */
export const finder = (name, text) =>
  h("input", {
    type: "search",
    name,
    value: state.search[name],
    maxlength: 64,
    autocomplete: "off",
    placeholder: text,
    "aria-label": text,
    oninput: ({ target }) => update({ search: { ...state.search, [name]: target.value.trim() } }),
  });

export function clearFinder(name) {
  const box = document.querySelector(`input[name="${name}"]`);
  if (box) Object.assign(box, { value: "" }).focus();
  update({ search: { ...state.search, [name]: "" } });
}

/** A line of a list, which unfolds to show what can be done with it. */
export function foldingRow(key, title, aside, unfolded) {
  const isOpen = state.chosen === key;
  const onclick = () => update({ chosen: isOpen ? "" : key });
  return h(
    isOpen ? "li.own" : "li",
    { "data-key": key },
    h(
      "button.total.line",
      { type: "button", "data-key": "fold", "aria-expanded": String(isOpen), onclick },
      h("span.grow", title),
      h("span.small.muted", aside),
    ),
    isOpen && unfolded(),
  );
}

/**
 * Asks how a game ended, and calls `record({ ranks, score })`. `sides` are lists of names.
 * `of` names the game as it was shown, so that half an answer is never carried over to another.
 */
export function verdict(of, sides, draws, record, presentScore = "") {
  const now = () => (state.verdict.of === of ? state.verdict : { of, order: [], score: presentScore });
  const change = (changes) => update({ verdict: { ...now(), ...changes } });
  const submit = async (ranks) =>
    (await record({ ranks, score: now().score })) && state.verdict.of === of && change({ of: "" });
  const score = h("input", {
    value: now().score,
    maxlength: 100,
    placeholder: "Score, if any",
    "aria-label": "Score",
    oninput: ({ target }) => change({ score: target.value.trim() }),
  });
  const choices =
    sides.length > 2 ? finishingOrder(sides, now().order, change, submit) : winner(sides, draws, submit);
  return h("div.stack", { "data-key": `verdict ${of}` }, score, choices);
}

/** What is in the score box of the verdict `of`. */
export const typedScore = (of) => (state.verdict.of === of ? state.verdict.score : "");

export const sideName = (names) => (names.length > 2 ? `${names[0]}'s side` : listing(names));

function winner(sides, draws, submit) {
  const outcomes =
    sides.length === 1
      ? [
          ["Won", [1]],
          ["Lost", [2]],
        ]
      : [
          [`${sideName(sides[0])} won`, [1, 2]],
          draws && ["Draw", [1, 1]],
          [`${sideName(sides[1])} won`, [2, 1]],
        ];
  return buttons(outcomes.filter(Boolean).map(([text, ranks]) => slim(text, () => submit(ranks))));
}

/** Those who are not tapped share the last place. */
function finishingOrder(sides, order, change, submit) {
  const left = [...sides.keys()].filter((side) => !order.includes(side));
  const ranks = sides.map((_, side) => order.indexOf(side) + 1 || order.length + 1);
  return [
    left.length > 1 &&
      h("p.small.muted", order.length ? "Who came next? The rest share last place." : "Who came first?"),
    left.length > 1 &&
      buttons(left.map((side) => slim(sideName(sides[side]), () => change({ order: [...order, side] })))),
    order.length > 0 && [
      h("p", order.map((side, at) => `${at + 1}. ${sideName(sides[side])}`).join(", ")),
      buttons(
        slim("Record", () => submit(ranks), "primary"),
        slim("Start again", () => change({ order: [] })),
      ),
    ],
  ];
}
