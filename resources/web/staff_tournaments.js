// The staff's tab for a tournament's matches.

import { h } from "./dom.js";
import { lookUp } from "./lookups.js";
import { buttons, card, careful, chips, listing } from "./parts.js";
import { chore, foldingRow, verdict } from "./staff_parts.js";
import { state, update } from "./state.js";

const REFRESH = 10000; // ms

export function tournamentsTab() {
  const { tournaments } = state.desk;
  const cup = tournaments.find(({ id }) => id === state.tournament.id) ?? tournaments.at(-1);
  if (!cup) return h("p.muted", "The host has not set up a tournament.");
  const pill = ({ id, name }) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": String(id === cup.id),
        onclick: () => update({ tournament: { id } }),
      },
      name,
    );
  const shown = lookUp(`/staff/tournaments/${cup.id}`, REFRESH);
  return [
    h("div.pills.wrapped", { role: "group", "aria-label": "Tournament" }, tournaments.map(pill)),
    shown && (shown.phase === "entries" ? entries(cup, shown) : play(cup, shown)),
  ];
}

function entries({ id, name }, { entrants, waiting_for }) {
  const asking = {
    title: `Begin ${name}?`,
    cost: "Its first matches are called at once.",
    yes: "Yes, begin",
  };
  return card(
    `entries ${id}`,
    h("p", waiting_for),
    chips(entrants),
    buttons(careful("Begin", asking, () => chore(`tournaments/${id}/begin`), "primary")),
  );
}

function play(cup, { matches, waiting_for, champions }) {
  const list = (key, title, some) =>
    h(
      "div.stack",
      card(
        key,
        h("h2", title),
        h(
          "ul.rows",
          some.map((match) => row(cup, match)),
        ),
        !some.length && h("p.muted", "None."),
      ),
    );
  return [
    h("p", champions.length ? `Won by ${listing(champions)}.` : waiting_for),
    h(
      "div.columns",
      list(
        "open",
        "To be played",
        matches.filter(({ stage }) => stage !== "done"),
      ),
      list("done", "Played", matches.filter(({ stage }) => stage === "done").reverse()),
    ),
  ];
}

function row(cup, match) {
  const { id, title, round, stage, battle, sides, score, walkover } = match;
  const winners = sides.filter(({ rank }) => rank === 1).map(({ name }) => name);
  const outcome = winners.length === 1 ? `${winners[0]} won` : winners.length ? "drawn" : "not played";
  const over = [outcome, walkover && winners.length && "by walkover", score].filter(Boolean).join(" ");
  const standing = { done: over, playing: `playing in ${battle}`, called: `called to ${battle}` }[stage];
  return foldingRow(`match ${cup.id} ${id}`, title, [round, standing].filter(Boolean).join(", "), () =>
    changes(cup, match),
  );
}

function changes(cup, { id, seen, title, stage, sides, draws, score, walkover, hindrance }) {
  const send = (path, body) => chore(`tournaments/${cup.id}/${path}`, { ...body, match: id, seen });
  const decide = (body) => send("decide", { ...body, entrants: sides.map(({ entrant }) => entrant) });
  const reopening = {
    title: `Reopen ${title}?`,
    cost: "It is called again, and any result becomes void.",
    yes: "Yes, reopen it",
  };
  function absent({ entrant, name }) {
    const asking = {
      title: `Did ${name} not turn up?`,
      cost: "They lose this match by a walkover.",
      yes: "Yes, walkover",
    };
    return careful(`${name} is absent`, asking, () => send("absent", { entrants: [entrant] }), "slim");
  }
  return [
    hindrance && h("p.small.muted", `It waits because ${hindrance}.`),
    !walkover &&
      verdict(
        seen,
        sides.map(({ name }) => [name]),
        draws,
        decide,
        score,
      ),
    buttons(
      stage === "done" ? careful("Reopen", reopening, () => send("reopen"), "slim") : sides.map(absent),
    ),
  ];
}
