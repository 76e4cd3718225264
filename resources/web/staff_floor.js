// The staff's first tab: what awaits a decision, the battles, and who is here.

import { h } from "./dom.js";
import { lookUp } from "./lookups.js";
import {
  buttons,
  card,
  careful,
  chips,
  lineup,
  listing,
  seatsTaken,
  seriesScore,
  stopwatch,
  tag,
} from "./parts.js";
import {
  chore,
  choreButton,
  clearFinder,
  finder,
  foldingRow,
  sideName,
  slim,
  typedScore,
  verdict,
} from "./staff_parts.js";
import { now, state, update } from "./state.js";

const REFRESH = 10000; // ms
const MOST_LISTED = 60;

export function floorTab() {
  const { battles, claims } = state.desk;
  return h(
    "div.columns",
    h("div.stack", people()),
    h(
      "div.stack.wide",
      h("div.tiles", claims.map(claim), battles.map(battleCard)),
      !battles.length && h("p.muted", "The host has not added a battle yet."),
    ),
  );
}

const claim = ({ path, title, text }) =>
  h(
    "section.card.urgent",
    { "data-key": path },
    h("h2", title),
    h("p", text),
    buttons(
      choreButton("Approve", path, { approve: true }, "primary"),
      choreButton("Refuse", path, { approve: false }),
    ),
  );

function battleCard(battle) {
  const { id, name, started_at } = battle;
  const isRunning = started_at !== null;
  const about = [battle.billing, battle.stations, battle.series && seriesScore(battle)].filter(Boolean);
  return h(
    battle.disputed ? "section.card.urgent" : "section.card",
    { "data-key": `battle ${id}`, "aria-label": name },
    h(
      "div.line",
      h("h2.grow", name),
      isRunning
        ? h("span.good.figure", stopwatch(now() - started_at))
        : h("span.muted.figure", seatsTaken(battle)),
    ),
    h("p.small.muted", tag(battle.category), " ", about.join(" · ")),
    lineup(battle),
    isRunning ? running(battle) : idle(battle),
  );
}

function idle({ id, seen, obstacle, awaited, players }) {
  if (awaited.length)
    return [
      h("p.muted", `The ready check waits for ${listing(awaited)}.`),
      buttons(choreButton("Start now", `battles/${id}/start`, { at_once: true, seen }, "primary")),
    ];
  if (obstacle) return players.length > 0 && h("p.small.muted", obstacle);
  return buttons(choreButton("Start", `battles/${id}/start`, { seen }, "primary"));
}

function running(battle) {
  const { id, seen, teams, draws, reports, disputed, next } = battle;
  const finish = (body) => chore(`battles/${id}/result`, { score: typedScore(seen), ...body, seen });
  const isOpen = state.chosen === `battle ${id}`;
  return [
    reports.map(({ words }) => h(disputed ? "p.warning" : "p", `${words}.`)),
    reports.length > 0 &&
      buttons(
        !disputed && slim("Confirm", () => finish({ ranks: reports[0].ranks }), "primary"),
        choreButton("Dismiss the report", `battles/${id}/dismiss`, { seen }),
      ),
    verdict(seen, teams, draws, finish),
    isOpen
      ? otherEndings(battle, finish)
      : slim("Forfeit or stop…", () => update({ chosen: `battle ${id}` }), "quiet"),
    next.length > 0 && [h("p.small.muted", "Next"), chips(next)],
  ];
}

function otherEndings({ id, name, seen, teams }, finish) {
  const stopping = { title: `Stop ${name}?`, cost: "No result is recorded.", yes: "Yes, stop it" };
  function forfeit(team, side) {
    const ranks = teams.map((_, other) => (other === side ? 2 : 1));
    return slim(`Forfeit by ${sideName(team)}`, () => finish({ ranks, forfeit: true }));
  }
  return buttons(
    teams.map(forfeit),
    careful("Stop without a result", stopping, () => chore(`battles/${id}/stop`, { seen }), "slim"),
  );
}

function people() {
  const { players } = state.desk;
  const search = state.search.people;
  const found = search && lookUp("/staff/people", REFRESH, { search });
  const isCurrent = found && found.search === search;
  const ids = new Set(found ? found.people.map(({ id }) => id) : []);
  const standing = ({ state: word, battle }) =>
    word === "playing" ? 3 : battle ? 1 : word === "ready" ? 0 : 2;
  const here = players.filter(({ id }) => !search || ids.has(id)).sort((a, b) => standing(a) - standing(b));
  const absent = found ? found.people.filter((each) => !each.here) : [];
  const more = search ? found?.more : here.length - MOST_LISTED;
  function submit(event) {
    event.preventDefault();
    if (isCurrent && found.people.length === 1 && absent.length) checkIn(absent[0].name);
  }
  return card(
    "people",
    h("div.line", h("h2.grow", "People"), h("span.muted", `${players.length} here`)),
    h("form", { onsubmit: submit }, finder("people", "Find or check in a player")),
    h("div.stack", absent.map(absentee)),
    h("ul.rows.people", here.slice(0, MOST_LISTED).map(attendee)),
    more > 0 && h("p.small.muted", `And ${more} more. Type to narrow it down.`),
    isCurrent && found.new && newcomer(search, found),
  );
}

const checkIn = async (name) => (await chore("check-in", { name })) && clearFinder("people");

const absentee = ({ id, name, details, ban }) =>
  h(
    "div.line",
    { "data-key": `absent ${id}`, "aria-label": name },
    h("p.grow", h("bdi", name), details && h("span.small.muted", ` ${details}`)),
    ban ? h("span.small.warning", ban) : slim("Check in", () => checkIn(name), "primary"),
  );

const newcomer = (name, { like_a_banned_name }) => [
  like_a_banned_name &&
    h("p.small.warning", "That name is like a banned player's. Make sure that it is somebody else."),
  slim(`Add “${name}” as a new player`, () => checkIn(name)),
];

function attendee(player) {
  const { id, name, state: word, battle, queue } = player;
  const place = state.desk.battles.find((each) => each.id === battle)?.name;
  const waiting = `${queue ? "queueing" : "waiting"} ${stopwatch(now() - player.waiting_since)}`;
  const aside = word === "ready" ? (place ?? waiting) : word === "playing" ? `playing in ${place}` : word;
  return foldingRow(`player ${id}`, h("bdi", name), aside, () => moves(player));
}

function moves({ id, state: word, battle }) {
  if (word === "playing") return h("p.small.muted", "Their game has to end first.");
  const act = (path, body) => chore(`players/${id}/${path}`, body);
  const seat = (text, to) => slim(text, () => act("seat", { battle: to, seen_in: battle }));
  const be = (text, to) => slim(text, () => act("state", { state: to }));
  const open = state.desk.battles.filter((each) => each.free > 0 && each.id !== battle);
  return [
    buttons(
      open.map((each) => seat(`Seat in ${each.name}`, each.id)),
      battle && seat("Back to the pool", null),
    ),
    buttons(word === "ready" ? be("Away", "away") : be("Ready", "ready"), be("Check out", "out")),
  ];
}
