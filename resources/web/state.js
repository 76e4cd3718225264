// What the phone knows, and the ways to change it.

import { randomKey, request } from "./client.js";
import { recall, remember } from "./storage.js";

const UNANSWERED = "The console did not answer, so that may not have counted.";
const NOT_COUNTED = "The connection is back, but your last tap did not count. Please try again.";

export const state = {
  token: recall("token"),
  code: recall("code"),
  me: null,
  lobby: null,
  online: true,
  displaced: false, // by the player's other tabs
  busy: false,
  problem: "",
  unanswered: "", // the key of a request whose fate is not known
  question: null, // see `careful` in parts.js
  tab: "now",
  visits: 0, // each opening of a tab starts at its top
  read: recall("read").split("\n"), // the ids of the news that the player has put away
  clockOffset: 0,
  lookups: new Map(), // see lookups.js
  board: { category: "", kind: "skill", search: "", limit: 0, ofEvent: false },
  tournament: { id: null, section: "", round: "" }, // as chosen; otherwise the player's own are shown
  order: { game: "", sides: [] }, // while reporting a heat: those tapped so far, best first
  opened: null, // the player whose total is open in the event's standings
  picker: null, // while choosing whom to invite: { search }
};

const listeners = [];
export const onChange = (listener) => listeners.push(listener);

export function update(changes = {}) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** Each tab is a step in the browser's history, so Back returns to the one before, and a reload stays. */
export function open(tab) {
  if (tab !== (history.state?.tab ?? "now")) history.pushState({ tab }, "");
  if (tab !== state.tab) {
    state.lookups.clear();
    state.board = { ...state.board, search: "", limit: 0 };
  }
  update({
    tab,
    visits: state.visits + 1,
    problem: state.unanswered && state.problem,
    picker: null,
    question: null,
  });
}

export function outdateLookups() {
  for (const lookup of state.lookups.values()) lookup.outdated = true;
}

/** Runs one thing at a time, and shows its refusal. True if it worked. */
export async function attempt(work) {
  if (state.busy) return false;
  update({ busy: true, problem: "", unanswered: "" });
  try {
    await work();
    return true;
  } catch (error) {
    state.problem = state.unanswered ? UNANSWERED : error.message;
    return false;
  } finally {
    outdateLookups();
    update({ busy: false });
  }
}

/** For the phone's own player. */
export const act = (path, body) => send(`/players/${state.me.id}/${path}`, body);

export async function send(path, body = {}) {
  const key = randomKey();
  const worked = await attempt(() =>
    request(state.token, path, body, key).catch((error) => {
      if (!error.status) state.unanswered = key;
      throw error;
    }),
  );
  if (state.online) settleUnanswered();
  return worked;
}

export function reconnected() {
  update({ online: true, displaced: false, problem: state.online || state.unanswered ? state.problem : "" });
  settleUnanswered();
}

/** Asks what became of it. Sending it again this late could do what the player no longer wants. */
async function settleUnanswered() {
  const key = state.unanswered;
  if (!key) return;
  const effect = await request(state.token, `/receipt?key=${key}`).catch(() => null);
  if (effect && state.unanswered === key)
    update({ unanswered: "", problem: effect.counted ? "" : NOT_COUNTED });
}

/** The console is told, so that no claim or token is left behind. */
export const signOut = () =>
  attempt(async () => {
    await request(state.token, "/sign-out", {}).catch((error) => {
      if (error.status !== 401) throw error; // 401: it is signed out already
    });
    remember("token", "");
    update({ token: "", me: null, problem: "" });
  });

/** By the console's clock, which a phone's may not match. */
export const now = () => Date.now() / 1000 + state.clockOffset;
export const categoryOf = (key) =>
  state.lobby.categories.find((category) => category.key === key) ?? { title: key, colour: 0 };
