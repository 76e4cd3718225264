// The leaderboards, and challenges.

import { colour, dot, h } from "./dom.js";
import { lookUp } from "./lookups.js";
import { button, card, searchBox, segments } from "./parts.js";
import { standingsCard } from "./standings.js";
import { act, open, state, update } from "./state.js";

const KINDS = { skill: "Skill rating", raw: "Raw points", scaled: "Scaled points" };
const REFRESH = 15000; // ms
const TOP = 10;
const MORE = 50;
const NEIGHBOURS = 3;

const choose = (changes) => update({ board: { ...state.board, ...changes } });

export function boardsTab() {
  const rated = state.lobby.categories.filter((category) => category.rated);
  const { news = [], preferences = {} } = state.me ?? {};
  const category =
    rated.find(({ key }) => key === state.board.category) ??
    rated.find(({ key }) => news.some((item) => item.category === key)) ??
    rated.find(({ key }) => preferences[key] !== "never") ??
    rated[0];
  const { ofEvent } = state.board;
  const pill = (pressed, changes, content) =>
    h("button", { type: "button", "aria-pressed": String(pressed), onclick: () => choose(changes) }, content);
  const pills = h(
    "div.pills",
    { role: "group", "aria-label": "Category" },
    pill(Boolean(ofEvent), { ofEvent: true }, "Standings"),
    rated.map(({ key, title, colour: number }) =>
      pill(
        !ofEvent && key === category.key,
        { category: key, ofEvent: false },
        h(`span.tag.${colour(number)}`, title),
      ),
    ),
  );
  if (ofEvent) return [pills, standingsCard(lookUp("/standings", REFRESH))];
  if (!category) return [pills, h("p.muted", "No category is rated.")];
  return [
    pills,
    segments("Board", KINDS, state.board.kind, (kind) => choose({ kind })),
    searchBox("Find a player", (search) => choose({ search })),
    leaderboard(category),
  ];
}

/** The player's own part of the board comes first, since those whom they can challenge are there. */
function leaderboard(category) {
  const { kind, search } = state.board;
  const limit = TOP + state.board.limit;
  const query = new URLSearchParams({ category: category.key });
  const board = lookUp(`/board?${query}&board=${kind}`, REFRESH, { search, limit, around: NEIGHBOURS });
  const reach = category.challenges
    ? lookUp(`/players/${state.me.id}/rivals?${query}`, REFRESH)
    : { rivals: [] };
  if (!board || !reach) return h("p.muted", "Loading…");
  const { rows } = board;
  const rivals = new Set(reach.rivals.map(({ id }) => id));
  const list = (key, title, shown) =>
    shown.length > 0 &&
    card(
      key,
      title && h("h2", title),
      h(
        "ol.rows",
        shown.map((row) => line(row, rivals.has(row.id), category)),
      ),
    );
  const hasMore = search ? rows.length >= limit : board.players > limit;
  const more = hasMore && button("Show more", () => choose({ limit: state.board.limit + MORE }));
  if (search) return [list("found", "", rows) || h("p.muted", "Nobody of that name is on this board."), more];

  const at = rows.findIndex(({ id }) => id === state.me.id);
  const [own, isFarDown] = [rows[at], at > NEIGHBOURS];
  const near = isFarDown ? rows.slice(at - NEIGHBOURS, at + NEIGHBOURS + 1) : [];
  const top = rows.slice(0, limit);
  const first = isFarDown ? near : own ? top : [];
  const others = reach.rivals.slice(-NEIGHBOURS).filter(({ id }) => !first.some((row) => row.id === id));
  return [
    ownPlace(own, board.players, category),
    list("near", "", near),
    !isFarDown && own && list("top", "", top),
    list("rivals", "Within your reach", others),
    rivals.size > 0 &&
      reach.board !== kind &&
      h("p.small.muted", `Challenges go by the ${KINDS[reach.board]} board.`),
    (isFarDown || !own) && list("top", "From the top", top),
    board.note && h("p.small.muted", board.note),
    more,
  ];
}

const record = ({ wins, losses, draws }) => `${wins} won, ${losses} lost${draws ? `, ${draws} drawn` : ""}`;

const tier = (row) => row.tier && [h("span.tier", dot(row.tier.colour), h("bdi", row.tier.name)), " · "];

function ownPlace(row, players, category) {
  if (!row) return h("p.muted", `You are not on the ${category.title} board yet. One game puts you there.`);
  return h(
    "div.line",
    h("h1.grow", `You are number ${row.place}`),
    h("p.small.muted", `of ${players}`, row.provisional && " · provisional"),
  );
}

/** A rival who is listed apart from the board has only a name. */
function line(row, isRival, category) {
  return h(
    row.id === state.me.id ? "li.line.own" : "li.line",
    { "data-key": row.id },
    row.place && h("span.place.figure.muted", row.place),
    h("div.grow", h("p", h("bdi", row.name)), row.place && h("p.small.muted", tier(row), record(row))),
    isRival && challenge(row, category),
    row.place && h("strong.figure", row.figure),
  );
}

function challenge({ id, name }, category) {
  const issue = async () =>
    (await act("challenges", { category: category.key, opponent: id })) && open("now");
  const made = button("Challenge", issue, "slim");
  made.setAttribute("aria-label", `Challenge ${name}`);
  return made;
}
