// The staff page: signing in with a key, and the frame around its tabs.

import { follow, request } from "./client.js";
import { h } from "./dom.js";
import { hearLink, keepDrawn } from "./frame.js";
import { welcome } from "./joining.js";
import { button, segments } from "./parts.js";
import { floorTab } from "./staff_floor.js";
import { resultsTab } from "./staff_results.js";
import { tournamentsTab } from "./staff_tournaments.js";
import { attempt, open, outdateLookups, state, update } from "./state.js";
import { recall, remember } from "./storage.js";

const TABS = { now: floorTab, results: resultsTab, tournaments: tournamentsTab };
const OFFLINE = "No connection to the console. What you see may be out of date.";
let stopFollowing = () => {};

Object.assign(state, {
  token: "",
  name: "",
  desk: null,
  search: { people: "", results: "", draft: "" },
  chosen: "", // the one row that is unfolded
  verdict: { of: "", order: [], score: "" }, // see staff_parts.js
  draft: null, // a result that is being entered
});

async function signIn(key) {
  const worked = await attempt(async () => {
    state.name = (await request(key, "/staff/me")).name;
  });
  if (!worked) return;
  remember("staff", key);
  stopFollowing();
  stopFollowing = follow(key, hear);
  update({ token: key });
}

function signOut(problem = "") {
  stopFollowing();
  remember("staff", "");
  state.lookups.clear();
  update({ token: "", desk: null, online: true, problem });
}

function hear(name, value) {
  if (name === "denied") return signOut(value);
  if (name !== "desk") return hearLink(name, value);
  outdateLookups();
  update({ desk: value, lobby: value });
}

function signInPage() {
  function submit(event) {
    event.preventDefault();
    signIn(new FormData(event.target).get("key").replace(/\s/g, ""));
  }
  const plain = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
  const key = h("input", { name: "key", required: true, placeholder: "STAFF-…", ...plain });
  return welcome(
    h("h1", "Staff desk"),
    h("p.muted", "Type the key that the host made for you."),
    h(
      "form.stack.narrow",
      { onsubmit: submit },
      h("label", "Staff key", key),
      h("button.primary", "Sign in"),
    ),
  );
}

function page() {
  if (!state.token) return signInPage();
  if (!state.desk) return welcome(h("p.muted", "Connecting…"));
  const { claims, battles } = state.desk;
  const waiting = claims.length + battles.filter(({ disputed }) => disputed).length;
  const tabs = {
    now: waiting ? `Floor (${waiting})` : "Floor",
    results: "Results",
    tournaments: "Tournaments",
  };
  return [
    h(
      "header.line",
      h("img", { src: "/static/icon.svg", alt: "" }),
      h("strong.grow", h("bdi", state.name)),
      button("Sign out", () => signOut(), "quiet.slim"),
      segments("Tab", tabs, state.tab, open),
    ),
    h("main", { "data-key": state.tab }, TABS[state.tab]()),
  ];
}

/** From the link that came with the key. It is taken out of the address, where others could read it. */
function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) history.replaceState(history.state, "", "/staff");
  return key;
}

const tabInHistory = () => (history.state?.tab in TABS ? history.state.tab : "now");

state.tab = tabInHistory();
addEventListener("popstate", () => open(tabInHistory()));
addEventListener("hashchange", () => signIn(takeKey() ?? recall("staff")));
keepDrawn(page, OFFLINE);
const key = takeKey() ?? recall("staff");
if (key) signIn(key);
