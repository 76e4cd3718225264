// The player's preferences, ratings and party.

import { h } from "./dom.js";
import { lookUp } from "./lookups.js";
import { action, button, buttons, card, chips, noGameForParty, searchBox, segments, tag } from "./parts.js";
import { setSound, wantsSound } from "./sound.js";
import { act, state, update } from "./state.js";

const PREFERENCES = { never: "Never", ok: "OK", like: "Like", best: "Best" };
const SIDES = { together: "On one side", rivals: "On any sides" };
const REFRESH = 2000; // ms
const CHOICES_REFRESH = 30000;

export function profileTab() {
  const { me, lobby } = state;
  const ban = me.bans.find(({ category }) => !category);
  if (me.state === "out" && ban) return [h("h1", "You"), card("out", h("p.muted", ban.sentence))];
  if (me.state === "out") {
    const checkIn = buttons(action("Check in", "state", { state: "ready" }, "primary"));
    return [
      h("h1", "You"),
      card("out", h("p.muted", "Check in to set your preferences and form a party."), checkIn),
    ];
  }
  return [
    h("h1", "What you like to play"),
    card(
      "preferences",
      h("p.small.muted", "You are never put in a game that you mark Never."),
      lobby.categories.map(preference),
    ),
    (lookUp(`/players/${me.id}/choices`, CHOICES_REFRESH)?.choices ?? []).map(choice),
    h("h1", "Your party"),
    card("party", party(me)),
    h("h1", "Sound"),
    card(
      "sound",
      h("p.small.muted", "While this page is open and the phone is awake, it sounds when you are called."),
      segments("Sound", { on: "On", off: "Off" }, wantsSound() ? "on" : "off", (word) => {
        setSound(word === "on");
        update();
      }),
    ),
  ];
}

function preference({ key, title, rated, min_level }) {
  const { me } = state;
  const isBanned = me.bans.some(({ category }) => category === key);
  const barrier = isBanned
    ? "You are banned"
    : me.level < min_level && `Needs level ${min_level}; you are ${me.level}`;
  const note = barrier || (rated && `Rating ${me.ratings[key]}`);
  return h(
    "div.preference",
    h("div.line", h("span.grow", tag(key)), h("span.small.muted.figure", note)),
    segments(title, PREFERENCES, me.preferences[key], (word) =>
      act("preferences", { preferences: { [key]: word } }),
    ),
  );
}

/** Such as a role. */
function choice({ name, words, several, chosen }) {
  function option(word) {
    const isOn = chosen.includes(word);
    const others = several ? chosen.filter((each) => each !== word) : [];
    const picked = isOn ? others : [...others, word];
    const onclick = () => act("choices", { name, chosen: picked.length ? picked : null });
    return h("button", { type: "button", "aria-pressed": String(isOn), onclick }, word);
  }
  return [
    h("h1", `Your ${name}`),
    card(
      `choice ${name}`,
      h(
        "p.small.muted",
        `The teams are made up by this. ${several ? "Choose all that suit you." : "Choose one."}`,
      ),
      h(
        "div.pills.wrapped",
        { role: "group", "aria-label": name },
        [...new Set([...words, ...chosen])].map(option),
      ),
    ),
  ];
}

function party(me) {
  const openPicker = () => update({ picker: { search: "" } });
  const invited = me.invited.map(({ id, name }) =>
    h(
      "div.line",
      { "data-key": `guest ${id}` },
      h("p.grow", `${name} is invited`),
      action("Withdraw", "party/answer", { other: id, accept: false }, "slim"),
    ),
  );
  return [
    me.party.length
      ? chips([me.name, ...me.party], me.name)
      : h("p.muted", "A party is seated together, or not at all."),
    me.party.length > 0 && [
      h("p.small.muted", "On any sides, you go to one game and may play against each other."),
      segments("Your party plays", SIDES, me.rivals ? "rivals" : "together", (word) =>
        act("party/rivals", { rivals: word === "rivals" }),
      ),
    ],
    noGameForParty(me),
    h("div.stack", invited),
    state.picker
      ? picker(me)
      : buttons(
          button("Invite someone", openPicker),
          me.party.length > 0 && action("Leave the party", "party/leave"),
        ),
  ];
}

function picker(me) {
  const found = lookUp(`/players/${me.id}/guests`, REFRESH, state.picker);
  const { guests = [], players = 0 } = found ?? {};
  const invite = async (guest) => (await act("party/invite", { guest })) && update({ picker: null });
  return h(
    "div.stack",
    { "data-key": "picker" },
    searchBox("Find a player", (search) => update({ picker: { search } })),
    guests.map(({ id, name }) => button(`Invite ${name}`, () => invite(id))),
    players > guests.length &&
      h("p.small.muted", `And ${players - guests.length} more. Type to narrow it down.`),
    found &&
      !players &&
      h("p.muted", `There is nobody ${state.picker.search ? "of that name " : ""}to invite.`),
    button("Cancel", () => update({ picker: null }), "quiet"),
  );
}
