// The staff's tab for the log of results, and for games that had no battle.

import { h } from "./dom.js";
import { lookUp } from "./lookups.js";
import { buttons, card, careful, listing, tag } from "./parts.js";
import { chore, choreButton, clearFinder, finder, foldingRow, slim, verdict } from "./staff_parts.js";
import { state, update } from "./state.js";

const REFRESH = 10000; // ms

export function resultsTab() {
  const found = lookUp("/staff/results", REFRESH, { search: state.search.results });
  return h(
    "div.columns",
    h("div.stack", entry()),
    h(
      "div.stack.wide",
      card(
        "log",
        h("h2", "Latest results"),
        finder("results", "Find a player's results"),
        h("ul.rows", found?.results.map(logged)),
        found?.results.length === 0 && h("p.muted", "There are none."),
      ),
    ),
  );
}

const when = (moment) =>
  new Date(moment * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function logged(result) {
  const { id, headline, headline_score, voided, category, played_at } = result;
  const title = h(voided ? "span.void" : "span", headline, headline_score && `, ${headline_score}`);
  const aside = [voided && "Void · ", tag(category), " ", when(played_at)];
  return foldingRow(`result ${id}`, title, aside, () => changes(result));
}

function changes({ id, seen, sides, draws, score, voided, headline, history }) {
  const correct = (body) => chore(`results/${id}/correct`, { ...body, seen });
  const voiding = {
    title: `Void “${headline}”?`,
    cost: "It stays in the log, and counts for nothing.",
    yes: "Yes, void it",
  };
  return [
    history.map(({ at, actor, what }) => h("p.small.muted", `${when(at)}, by ${actor}. ${what}.`)),
    voided
      ? buttons(choreButton("Restore", `results/${id}/void`, { voided: false, seen }))
      : [
          h("p", "To correct it, say how it really ended."),
          verdict(seen, sides, draws, correct, score),
          buttons(careful("Void", voiding, () => chore(`results/${id}/void`, { seen }), "slim")),
        ],
  ];
}

function entry() {
  const { categories } = state.desk;
  const draft = state.draft ?? { category: categories[0].key, sides: [] };
  const edit = (changes) => update({ draft: { ...draft, refused: false, again: false, ...changes } });
  const category = categories.find(({ key }) => key === draft.category) ?? categories[0];
  const sides = draft.sides.filter((side) => side.length);
  async function record(body) {
    const teams = sides.map((side) => side.map(({ id }) => id));
    const worked = await chore("results", {
      ...body,
      category: category.key,
      teams,
      again: Boolean(draft.again),
    });
    edit(worked ? { sides: [] } : { refused: true });
    return worked;
  }
  const pill = ({ key }) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": String(key === category.key),
        onclick: () => edit({ category: key }),
      },
      tag(key),
    );
  const names = sides.map((side) => side.map(({ name }) => name));
  return card(
    "entry",
    h("h2", "Record a game that had no battle"),
    h("div.pills.wrapped", { role: "group", "aria-label": "Category" }, categories.map(pill)),
    finder("draft", "Find who played"),
    h("div.stack", candidates(draft, edit)),
    h(
      "div.stack",
      names.map((side, at) => h("p", h("span.muted", `Side ${at + 1}: `), listing(side))),
    ),
    draft.refused && slim("They did play again", () => edit({ again: true })),
    draft.again && h("p", "Give the result of that further game."),
    sides.length > 0 && [
      (sides.length > 1 || category.alone) && verdict(`draft ${names}`, names, category.draws, record),
      slim("Clear", () => edit({ sides: [] }), "quiet"),
    ],
  );
}

function candidates(draft, edit) {
  const search = state.search.draft;
  const found = search && lookUp("/staff/people", REFRESH, { search });
  const sides = [...draft.sides.filter((side) => side.length), []];
  const taken = sides.flat().map(({ id }) => id);
  function add(person, to) {
    edit({ sides: sides.map((side, at) => (at === to ? [...side, person] : side)) });
    clearFinder("draft");
  }
  const offer = (person) =>
    h(
      "div.stack",
      { "data-key": `person ${person.id}`, "aria-label": person.name },
      h("p", h("bdi", person.name)),
      buttons(sides.map((_, at) => slim(`Side ${at + 1}`, () => add(person, at)))),
    );
  if (found?.people?.length === 0)
    return h("p.muted", "Nobody has that name. A new player is added on the Floor tab.");
  return found && found.people.filter(({ id }) => !taken.includes(id)).map(offer);
}
