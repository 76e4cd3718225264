// Every battle, and a way into it.

import { h } from "./dom.js";
import { lookUp } from "./lookups.js";
import {
  action,
  button,
  buttons,
  card,
  lineup,
  listing,
  seatsTaken,
  seriesScore,
  stopwatch,
  tag,
} from "./parts.js";
import { act, categoryOf, now, state } from "./state.js";

const REFRESH = 3000; // ms

export function battlesTab() {
  const { me, lobby } = state;
  const title = h("h1", "Battles");
  if (!lobby.battles.length) return [title, h("p.muted", "The host has not set up a battle yet.")];
  const free = me.state !== "playing" && me.state !== "out";
  const openings = free ? lookUp(`/players/${me.id}/openings`, REFRESH) : { battles: {}, queues: {} };
  if (!openings) return [title, h("p.muted", "Loading…")];
  const barrier = (battle) => openings.battles[battle.id];
  // Battles that can be joined come first, or a full room would bury them under the running ones.
  const first = (battle) => battle.started_at === null && seatButton(battle, barrier(battle)) !== null;
  const cards = (battles) => battles.map((battle) => battleCard(battle, barrier(battle)));
  return [
    title,
    cards(lobby.battles.filter(first)),
    queues(me, openings.queues),
    cards(lobby.battles.filter((battle) => !first(battle))),
  ];
}

function queues(me, barriers) {
  const open = Object.keys(barriers).filter((key) => !barriers[key] || key === me.queue);
  const choices = open.map((key) =>
    key === me.queue
      ? action(`Leave the ${categoryOf(key).title} queue`, "queue", {}, "primary")
      : action(`Queue for ${categoryOf(key).title}`, "queue", { category: key }),
  );
  const advice = h("p.muted", "In a queue you wait for one game only, and are matched by its rules.");
  return open.length > 0 && card("queues", h("h2", "Queues"), advice, buttons(choices));
}

/** `barrier` says why the player would be refused. It is empty if they would not, and undefined if unknown. */
function battleCard(battle, barrier) {
  const { me } = state;
  const running = battle.started_at !== null;
  return card(
    `battle ${battle.id}`,
    h(
      "div.line",
      h("div.grow", h("h2", battle.name), h("p.small", tag(battle.category), " ", status(battle, running))),
      seatButton(battle, barrier),
    ),
    barrier && hasRoom(battle) && me.battle !== battle.id && h("p.small.muted", barrier),
    lineup(battle, me.name),
    battle.next.length > 0 && h("p.small.muted", `Next: ${listing(battle.next, me.name)}`),
  );
}

const hasRoom = ({ reserved, started_at, next, players, seats }) =>
  !reserved && (started_at === null ? players : next).length < seats;

function status(battle, running) {
  if (battle.series) return h("span.good.figure", seriesScore(battle));
  if (running) return h("span.good.figure", `Playing ${stopwatch(now() - battle.started_at)}`);
  return h("span.muted", battle.reserved ? "About to start" : seatsTaken(battle));
}

function seatButton(battle, barrier) {
  const { me } = state;
  if (me.battle === battle.id && me.state === "ready") return button("Leave", () => act("seat"));
  if (barrier !== "" || !hasRoom(battle)) return null;
  const running = battle.started_at !== null;
  const text = running ? "Play next" : "Join";
  const onclick = () => act("seat", { battle: battle.id });
  return h(
    running ? "button" : "button.primary",
    { type: "button", onclick, "aria-label": `${text}: ${battle.name}` },
    text,
  );
}
