// A player's part in tournaments: entering, their next match, and the tab with the bracket or the table.

import { h } from "./dom.js";
import { drawing } from "./drawing.js";
import { lookUp } from "./lookups.js";
import { action, button, buttons, card, careful, chips, listing, segments, tag, timeOfDay } from "./parts.js";
import { act, now, open, state, update } from "./state.js";

const REFRESH = 5000; // ms
const FORMATS = {
  single: "Single elimination",
  double: "Double elimination",
  round_robin: "Round robin",
  swiss: "Swiss",
  heats: "Heats",
};
const PLACES = "Places";

const choose = (changes) => update({ tournament: { ...state.tournament, ...changes } });

/** The tournament whose match the player is called to, or playing. */
export const tournamentAt = (me) =>
  me.tournaments.find(({ next }) => next?.battle && next.battle === me.battle);

/** For the first tab: an invitation to enter, the match to come, or a bye. */
export const tournamentCards = (me) =>
  me.tournaments
    .filter(({ can_enter, entrant, has_bye, phase, next }) =>
      next ? !next.battle : can_enter || has_bye || (entrant && phase === "entries"),
    )
    .map((each) => {
      const show = () => (choose({ id: each.id, section: "", round: "" }), open("tournaments"));
      return ownCard(each, button("See the tournament", show));
    });

function ownCard(tournament, ...more) {
  const { id, name, category, format, next, standing, can_enter, champions } = tournament;
  const choice = [can_enter && action("Enter", `tournaments/${id}/enter`, {}, "primary"), ...more];
  return card(
    `tournament ${id}`,
    h("p.caption", tag(category), " ", next ? h("bdi", name) : FORMATS[format]),
    next
      ? nextMatch(next)
      : [
          h("h2", name),
          champions.length > 0 && h("p", `Won by ${listing(champions)}.`),
          h("p.muted", [standing, progress(tournament)].filter(Boolean).join(" ")),
        ],
    choice.some(Boolean) && buttons(choice),
  );
}

function progress({ phase, starts_at }) {
  if (phase !== "entries")
    return { paused: "It is paused.", finished: "It is over." }[phase] ?? "It is under way.";
  if (starts_at === null || starts_at < now()) return "It has yet to begin.";
  const day = (moment) => new Date(moment * 1000).toLocaleDateString([], { day: "numeric", month: "short" });
  return `It begins at ${timeOfDay(starts_at)}${day(starts_at) === day(now()) ? "" : ` on ${day(starts_at)}`}.`;
}

function nextMatch({ round, best_of, against, battle, expected_at, waits_for }) {
  const place = state.lobby.battles.find(({ id }) => id === battle)?.name;
  const minutes = expected_at && Math.round((expected_at - now()) / 60);
  const when = place ? `in ${place}` : minutes > 1 && `in about ${minutes} minutes`;
  return [
    h("h2", `Your ${battle ? "" : "next "}match: against ${against}`),
    h("p", [round, best_of > 1 && `best of ${best_of}`, when].filter(Boolean).join(" · ")),
    waits_for && h("p.muted", waits_for),
  ];
}

function withdrawal({ id, name, phase, open_entry }) {
  const forfeit = phase !== "entries";
  const cost = forfeit
    ? "You lose your remaining matches by walkover, a running one too. Only the desk can bring you back."
    : open_entry
      ? "You can enter again until it begins."
      : "Only the desk can enter you again.";
  const asking = { title: `Withdraw from ${name}?`, cost, yes: "Yes, withdraw", no: "Stay in" };
  const made = careful("Withdraw", asking, () => act(`tournaments/${id}/withdraw`, { forfeit }), "quiet");
  return h("div.buttons", { "data-key": `withdraw ${id} ${forfeit}` }, made);
}

const pills = (name, options, chosen, pick) =>
  options.length > 1 &&
  h(
    "div.pills",
    { role: "group", "aria-label": name },
    options.map(([value, text]) =>
      h(
        "button",
        { type: "button", "aria-pressed": String(value === chosen), onclick: () => pick(value) },
        text,
      ),
    ),
  );

export function tournamentsTab() {
  const all = state.me.tournaments;
  const own =
    all.find(({ id }) => id === state.tournament.id) ??
    all.find(({ next }) => next) ??
    all.find(({ phase }) => phase !== "finished") ??
    all.at(-1);
  if (!own) return h("p.muted", "There is no tournament just now.");
  const whole = lookUp(`/tournaments/${own.id}`, REFRESH);
  const names = all.map(({ id, name }) => [id, name]);
  return [
    pills("Tournament", names, own.id, (id) => choose({ id, section: "", round: "" })),
    own.next ? h("h1", h("bdi", own.name)) : ownCard(own),
    !whole
      ? h("p.muted", "Loading…")
      : whole.phase === "entries"
        ? entrants(whole, own)
        : sections(whole, own),
    own.next && ownCard(own),
    own.can_withdraw && withdrawal(own),
  ];
}

function entrants(whole, { entrant }) {
  const names = whole.entrants.map(({ name }) => name);
  return card("entrants", h("h2", `${names.length || "Nobody has"} entered`), chips(names, entrant?.name));
}

function sections(whole, own) {
  const isOwn = ({ sides }) => sides.some(({ entrant }) => entrant && entrant === own.entrant?.id);
  const topical =
    whole.rounds.find(({ matches }) => matches.some(({ id }) => id === own.next?.id)) ??
    whole.rounds.findLast(({ matches }) => matches.some(isOwn)) ??
    whole.rounds[0];
  const names = [...new Set(whole.rounds.map(({ section }) => section))];
  if (!names.includes("Rounds")) names.push(PLACES);
  const section = names.includes(state.tournament.section) ? state.tournament.section : topical.section;
  const pick = (name) => choose({ section: name, round: "" });
  const table = section === "Rounds" ? whole.standings : whole.groups.find(({ title }) => title === section);
  const rounds = whole.rounds.filter((round) => round.section === section && round.matches.length);
  const options = names.map((name) => [name, name]);
  return [
    names.length > 1 && names.length < 4
      ? segments("Section", Object.fromEntries(options), section, pick)
      : pills("Section", options, section, pick),
    section === PLACES
      ? places(whole.standings, own)
      : table
        ? [standings(table, own), matchesOf(rounds, own, isOwn)]
        : bracket(whole, section),
  ];
}

function bracket({ id }, section) {
  const drawn = lookUp(`/tournaments/${id}/bracket?${new URLSearchParams({ section })}`, REFRESH);
  if (!drawn) return h("p.muted", "Loading…");
  const properties = {
    "data-key": `bracket ${id} ${section}`,
    "data-focus": drawn.focus?.join(),
    tabindex: 0,
    role: "group",
    "aria-label": "Bracket",
  };
  return h("div.bracket", properties, drawing(drawn));
}

/** A bracket opens at the player's own match, and then stays where they drag it. */
export function showOwnMatch() {
  const box = document.querySelector(".bracket[data-focus]");
  if (!box || box.isPlaced) return;
  const [x, y, width, height] = box.dataset.focus.split(",").map(Number);
  box.scrollTo(x - (box.clientWidth - width) / 2, y - (box.clientHeight - height) / 2);
  box.isPlaced = true;
}

function places({ rows }, { entrant }) {
  const isIn = ({ place, settled }) => place === 1 && !settled;
  const line = (row) =>
    h(
      row.entrant === entrant?.id ? "li.line.own" : "li.line",
      h("span.place.figure.muted", isIn(row) ? "–" : row.place),
      h("bdi.grow", row.name),
      isIn(row) && h("span.small.muted", "still in"),
    );
  return card("places", h("ol.rows", rows.map(line)));
}

const initials = (title) => (title.length > 6 ? title.match(/\b\w/g).join("").toUpperCase() : title);

function standings({ columns, rows }, { entrant }) {
  const line = (row) =>
    h(
      row.entrant === entrant?.id ? "tr.own" : "tr",
      h("td.muted", row.place),
      h("th", { scope: "row" }, h("bdi", row.name)),
      row.figures.map((figure) => h("td", figure)),
    );
  const heads = columns.map(({ title }) =>
    h("td", { role: "columnheader", "aria-label": title }, initials(title)),
  );
  const key = ({ title, meaning }) =>
    h(
      "p.small.muted",
      h("strong", initials(title) === title ? title : `${initials(title)}, ${title}`),
      `: ${meaning}`,
    );
  return card(
    "table",
    h("table.figure", h("thead.small.muted", h("tr", h("td"), h("td"), heads)), h("tbody", rows.map(line))),
    columns.map(key),
  );
}

function matchesOf(rounds, own, isOwn) {
  const shown =
    rounds.find(({ title }) => title === state.tournament.round) ??
    rounds.find(({ matches }) => matches.some(({ stage }) => stage !== "done" && stage !== "bye")) ??
    rounds.at(-1);
  if (!shown) return null;
  const titles = rounds.map(({ title }) => [title, title]);
  const matches = [...shown.matches.filter(isOwn), ...shown.matches.filter((each) => !isOwn(each))];
  return [
    pills("Round", titles, shown.title, (round) => choose({ round })),
    h("h2", shown.title),
    matches.map((each) => match(each, own)),
  ];
}

function match({ id, stage, sides, score, walkover, battle }, { entrant }) {
  const place = state.lobby.battles.find((each) => each.id === battle)?.name ?? "a battle";
  const isDraw = stage === "done" && sides.length === 2 && !sides.some(({ won }) => won);
  const status =
    { playing: `Playing in ${place}`, called: `Called to ${place}`, bye: "Bye" }[stage] ??
    (walkover ? "Walkover" : score || (isDraw && "Draw"));
  const side = ({ entrant: who, label, rank, won, wins }) =>
    h(
      who && who === entrant?.id ? "li.line.own" : "li.line",
      h(won ? "strong.grow" : "span.grow", h("bdi", label)),
      h(won ? "strong.figure.good" : "span.figure", sides.length > 2 ? rank : (wins ?? (won && "✓"))),
    );
  return card(`match ${id}`, h("ul.rows", sides.map(side)), status && h("p.small.muted", status));
}
