// The phone page: joining, the frame around the tabs, and the link to the console.

import { battlesTab } from "./battles.js";
import { boardsTab } from "./boards.js";
import { follow } from "./client.js";
import { h } from "./dom.js";
import { hearLink, keepDrawn } from "./frame.js";
import { joinPage, pendingPage, takeCode, welcome } from "./joining.js";
import { nowTab } from "./now.js";
import { profileTab } from "./profile.js";
import { alertPlayer } from "./sound.js";
import { open, outdateLookups, state, update } from "./state.js";
import { recall } from "./storage.js";
import { showOwnMatch, tournamentsTab } from "./tournaments.js";

const TABS = {
  now: ["Now", nowTab, "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M12 7v5l3 2"],
  battles: ["Battles", battlesTab, "M4 4h7v7H4zM14 4h6v4h-6zM14 11h6v9h-6zM4 14h7v6H4z"],
  tournaments: ["Tournament", tournamentsTab, "M3 4h6v6H3M3 14h6v6H3M9 7h6v10H9M15 12h6"],
  boards: ["Boards", boardsTab, "M3 20v-8h6v8M9 20V5h6v15M15 20v-5h6v5M2 20h20"],
  profile: ["You", profileTab, "M12 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M4 21c0-8 16-8 16 0"],
};
const OFFLINE = "No connection. You keep your place, and the desk can do everything for you.";
let followed = { token: "", stop() {} };

function followToken() {
  const { token } = state;
  if (token === followed.token) return;
  followed.stop();
  followed = { token, stop: token ? follow(token, hear) : () => {} };
}

function hear(name, value) {
  // The stored token stays: the console may only have another database open for the moment.
  if (name === "denied") update({ token: "", me: null, online: true, problem: value });
  else if (name === "me") updateMe(value);
  else hearLink(name, value);
}

/** What the player must not miss, whichever tab is open. */
function alerts(me) {
  return [
    me?.state === "playing" && `game ${me.seat.game}`,
    me?.seat && me.because && `seat ${me.battle}`,
    me?.call && !me.call.answered && `call ${me.call.deadline}`,
    me?.match && !me.match.answered && `match ${me.match.deadline}`,
    me?.report && !me.report.answered && `report ${me.seat.game}`,
    ...(me?.news ?? []).map(({ id }) => id),
    ...(me?.invited_by ?? []).map(({ id }) => `invitation ${id}`),
    ...(me?.challenges ?? []).map(({ id, mine }) => !mine && `challenge ${id}`),
  ].filter(Boolean);
}

function updateMe(me) {
  const known = alerts(state.me);
  const isNew = state.me && alerts(me).some((each) => !known.includes(each));
  // A reload keeps its tab, unless a clock is running.
  const isUrgent = !state.me && [me.call, me.match].some((asked) => asked && !asked.answered);
  state.me = me;
  outdateLookups();
  if (isNew) alertPlayer();
  if (isNew || isUrgent) open("now");
  else update();
}

function playerPage() {
  const isOffered = ([key]) => key !== "tournaments" || key === state.tab || state.me.tournaments.length > 0;
  const tabs = Object.entries(TABS)
    .filter(isOffered)
    .map(([key, [text, , drawing]]) =>
      h(
        "button",
        { type: "button", "aria-current": key === state.tab && "page", onclick: () => open(key) },
        h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: drawing })),
        text,
      ),
    );
  const { name, state: word } = state.me;
  return [
    h(
      "header.line",
      h("img", { src: "/static/icon.svg", alt: "" }),
      h("strong.grow", h("bdi", name)),
      h(`span.state.${word}`, word === "out" ? "checked out" : word),
    ),
    h("main", { "data-key": state.tab }, TABS[state.tab][1]()),
    h("nav", tabs),
  ];
}

function page() {
  followToken();
  if (!state.token) return joinPage();
  if (state.me?.state === "pending") return pendingPage(state.me);
  return state.me && state.lobby ? playerPage() : welcome(h("p.muted", "Connecting…"));
}

const tabInHistory = () => (history.state?.tab in TABS ? history.state.tab : "now");

history.scrollRestoration = "manual";
state.tab = tabInHistory();
addEventListener("popstate", () => open(tabInHistory()));
addEventListener("hashchange", takeCode);
// Another tab has joined or signed out. Joining here as well would make a second claim to the name.
addEventListener(
  "storage",
  ({ key }) => key === "juggler.token" && update({ token: recall("token"), me: null }),
);
takeCode();
keepDrawn(page, OFFLINE, showOwnMatch);
