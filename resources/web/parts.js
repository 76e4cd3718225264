// Small pieces that the phone's tabs share.

import { colour, h } from "./dom.js";
import { act, categoryOf, update } from "./state.js";
import { meaning } from "./taps.js";

export const button = (text, onclick, kind = "") => h(`button.${kind}`, { type: "button", onclick }, text);
export const action = (text, path, body, kind) => button(text, () => act(path, body), kind);
export const buttons = (...all) => h("div.buttons", all);
export const card = (key, ...content) => h("section.card", { "data-key": key }, content);

/** A button for what costs rating or identity. It asks first, and the question lasts only while it is shown. */
export function careful(text, { title, cost, yes, no = "Go back" }, run, kind) {
  const ask = ({ currentTarget }) =>
    update({ question: { title, cost, yes, no, run, about: meaning(currentTarget) } });
  return button(text, ask, kind);
}

export const searchBox = (text, oninput) =>
  h("input", {
    type: "search",
    maxlength: 64,
    placeholder: text,
    "aria-label": text,
    oninput: (event) => oninput(event.target.value.trim()),
  });

export const timeOfDay = (moment) =>
  new Date(moment * 1000).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });

export function tag(key) {
  const category = categoryOf(key);
  return h(`span.tag.${colour(category.colour)}`, category.title);
}

/** One of several, side by side. `options` maps values to their words. */
export function segments(name, options, chosen, choose) {
  const all = Object.entries(options).map(([value, text]) =>
    h(
      "button",
      { type: "button", "aria-pressed": String(value === chosen), onclick: () => choose(value) },
      text,
    ),
  );
  return h("div.segments", { role: "group", "aria-label": name }, all);
}

export function stopwatch(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes, rest] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const pad = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${pad(minutes)}:${pad(rest)}` : `${minutes}:${pad(rest)}`;
}

/** The player who is called `own` becomes "you". */
export function listing(all, own) {
  const names = all.map((name) => (name === own ? "you" : name));
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}

export const chips = (names, own) =>
  h(
    "ul.chips",
    names.map((name) => h(name === own ? "li.own" : "li", { dir: "auto" }, name)),
  );

/** Two sides face each other; anything else is one crowd. */
export function lineup(battle, own) {
  if (battle.teams.length !== 2) return battle.players.length > 0 && chips(battle.players, own);
  return h("div.sides", chips(battle.teams[0], own), h("span.muted", "v"), chips(battle.teams[1], own));
}

export const seriesScore = ({ series }) => `${series.wins.join("–")} in a best of ${series.best_of}`;

export const noGameForParty = ({ party_has_game, rivals }) =>
  !party_has_game &&
  h(
    "p",
    "No battle here can take your party as it is. ",
    rivals ? "You can leave it to play." : "You can ask to play on any sides, or leave it.",
  );

export const seatsTaken = ({ players, seats, lacks }) =>
  `${players.length} of ${seats}${lacks && players.length + lacks < seats ? `, needs ${lacks} more` : ""}`;
