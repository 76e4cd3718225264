// The first tab: where to be, why, and whatever needs an answer.

import { h } from "./dom.js";
import {
  action,
  button,
  buttons,
  card,
  careful,
  lineup,
  listing,
  noGameForParty,
  seriesScore,
  stopwatch,
  tag,
  timeOfDay,
} from "./parts.js";
import { result } from "./result.js";
import { isSilenced } from "./sound.js";
import { act, now, signOut, state, update } from "./state.js";
import { remember } from "./storage.js";
import { tournamentAt, tournamentCards } from "./tournaments.js";

/** A question must not lie below the fold, so what needs an answer comes first, and lists of names last. */
export function nowTab() {
  const { me } = state;
  const news = me.news.filter(({ id }) => !state.read.includes(id)).map(newsCard);
  const challenges = me.challenges.filter(({ under_way }) => !under_way);
  const isQuestion = ({ mine, status }) => !mine && status === "open";
  const questions = [(me.invited_by ?? []).map(invitation), challenges.filter(isQuestion).map(challenge)];
  const tournaments = tournamentCards(me);
  const bans = me.bans.filter(({ category }) => category || me.state !== "out");
  const rest = [
    bans.map(({ sentence }) => card(sentence, h("p", sentence))),
    challenges.filter((each) => !isQuestion(each)).map(challenge),
    presence(me),
    soundHint(me),
  ];
  if (me.state === "playing") {
    const players = !isSmall(me.seat) && card("players", lineup(me.seat, me.name));
    const game =
      me.report && !me.report.answered ? [result(me), playing(me)] : [playing(me), news, result(me)];
    return [game, players, questions, tournaments, rest];
  }
  const wanted = me.state === "ready" && (me.call || me.match || me.seat?.started_at === null);
  if (wanted) return [situation(me), questions, news, tournaments, rest];
  const standing = me.state === "ready" ? [tournaments, situation(me)] : [situation(me), tournaments];
  return [questions, news, standing, rest];
}

function newsCard({ id, at, title, text, category, before, after }) {
  function dismiss() {
    const read = [...state.read.slice(-9), id];
    remember("read", read.join("\n"));
    update({ read });
  }
  const change = after === before ? "unchanged" : `${after > before ? "up" : "down"} from ${before}`;
  return card(
    id,
    h(
      "div.line",
      h("div.grow", h("h2", title), h("p.small.muted", category && tag(category), " ", timeOfDay(at))),
      button("OK", dismiss, "slim"),
    ),
    text && h("p.muted", text),
    after !== undefined && h("div.line", h("strong.rating.figure", after), h("p", `Your rating, ${change}`)),
  );
}

/** A browser stays silent until its page has been tapped, and any tap will do. */
const soundHint = (me) =>
  me.state === "ready" &&
  isSilenced() &&
  h("p.small.muted", "Tap anywhere, so that this page can sound when you are called.");

function hero(kind, caption, title, ...content) {
  return h(
    `section.hero.${kind}`,
    { "data-key": kind },
    h("p.caption", caption),
    h("h1", { "aria-live": "polite" }, title),
    content,
  );
}

function situation(me) {
  const back = buttons(
    action(me.state === "out" ? "Check in" : "I'm ready", "state", { state: "ready" }, "primary"),
  );
  const ban = me.bans.find(({ category }) => !category);
  if (me.state === "out" && ban)
    return hero(
      "out",
      "Checked out",
      "You cannot play",
      h("p", ban.sentence),
      h("p.muted", "Your ratings are kept."),
    );
  if (me.state === "out")
    return hero("out", "Checked out", "See you next time", h("p", "Your ratings are kept."), back);
  if (me.state !== "ready") {
    const title = me.state === "away" ? "You are away" : "You are watching";
    return hero(
      "away",
      "Not waiting",
      title,
      h("p", "Nobody will put you in a game until you are ready."),
      back,
    );
  }
  if (me.call) return readyCheck(me);
  if (me.match) return matchOffer(me);
  return me.seat ? seated(me) : waiting(me);
}

function waiting(me) {
  const place = state.lobby.waiting.indexOf(me.id) + 1;
  return hero(
    "waiting",
    place && !me.queue ? `Number ${place} of ${state.lobby.waiting.length} by time waited` : "Ready",
    "Waiting for a game",
    h("p.clock.figure", stopwatch(now() - me.waiting_since)),
    me.wait && h("p", me.wait),
    me.because && h("p", `You are back in the pool. ${me.because}`),
    noGameForParty(me),
    h("h2", "Why am I waiting?"),
    h("p", me.why),
    me.why_at && h("p.small.muted", `As of ${timeOfDay(me.why_at)}`),
    me.queue && buttons(action("Leave the queue", "queue")),
  );
}

function matchOffer({ match, queue, name }) {
  const choice = buttons(
    action("Accept", "match", { accept: true }, "primary"),
    action("Decline", "match", { accept: false }),
  );
  return hero(
    "go",
    tag(queue),
    "The queue found a match",
    h("p.clock.figure", stopwatch(match.deadline - now())),
    match.answered ? h("p", "You have accepted. Waiting for the others.") : choice,
    lineup({ teams: match.teams, players: match.teams.flat() }, name),
  );
}

const because = (me) => me.because && h("p", me.because);

function seated(me) {
  const { seat } = me;
  const running = seat.started_at !== null;
  return hero(
    running || me.held_up ? "next" : "go",
    tag(seat.category),
    running
      ? `You are next in ${seat.name}`
      : me.held_up
        ? `${seat.name} is on hold`
        : `Go to ${place(seat)}`,
    because(me),
    me.why && h("p", me.why),
    me.wait && h("p", me.wait),
    lineup(seat, me.name),
    buttons(action("Leave this battle", "seat")),
  );
}

function readyCheck(me) {
  const { seat, call } = me;
  const left = Math.max(0, call.deadline - now());
  const otherwise = tournamentAt(me) ? "match has to wait" : "seat is offered to somebody else";
  const question = [
    h("p.clock.figure", stopwatch(Math.ceil(left))),
    h("progress", { max: call.deadline - call.asked_at, value: left, "aria-label": "Time to answer" }),
    buttons(
      action("I'm here", "ready", { accept: true }, "primary"),
      action("Not now", "ready", { accept: false }),
    ),
    h("p.small", `Without a yes, you are marked away and your ${otherwise}.`),
  ];
  const title = call.answered ? `Go to ${place(seat)}` : `Ready for ${seat.name}?`;
  const answered = h("p", `You are in. Waiting for ${listing(seat.awaited)}.`);
  return hero(
    "go",
    tag(seat.category),
    title,
    call.answered ? answered : question,
    because(me),
    lineup(seat, me.name),
  );
}

const place = ({ name, stations }) => (stations ? `${name}: ${stations}` : name);
const isSmall = (battle) => battle.players.length <= 4;

/** Between two sides, the player's own figure comes first. */
function ownScore(seat, name) {
  const { teams, series } = seat;
  if (teams.length !== 2) return seriesScore(seat);
  const side = teams.findIndex((team) => team.includes(name));
  const [own, other] = [series.wins[side], series.wins[1 - side]];
  const standing = own === other ? "Level at" : own > other ? "You lead" : "You trail";
  return `${standing} ${own}–${other} in a best of ${series.best_of}`;
}

function playing(me) {
  const { seat, name } = me;
  const tournament = tournamentAt(me);
  const score = seat.series && h("p.series.figure", ownScore(seat, name));
  const clock = h("p.clock.figure", stopwatch(now() - seat.started_at));
  return hero(
    "playing",
    [tag(seat.category), tournament && ` ${tournament.name}, ${tournament.next.round}`],
    `Playing in ${place(seat)}`,
    clock,
    score,
    isSmall(seat) && lineup(seat, name),
  );
}

function invitation({ id, name }) {
  const answer = (text, accept, kind) => action(text, "party/answer", { other: id, accept }, kind);
  const choice = buttons(answer("Join the party", true, "primary"), answer("No, thanks", false));
  return card(
    `invitation ${id}`,
    h("h2", `${name} invites you to a party`),
    h("p.muted", "A party is seated together."),
    choice,
  );
}

function challenge({ id, category, opponent, mine, status, expires_at, declining_forfeits }) {
  const answer = (text, word, kind) => action(text, `challenges/${id}`, { answer: word }, kind);
  const lapses = new Date(expires_at * 1000).toLocaleString([], {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  const standing = status === "accepted" ? "Accepted: you get the next free battle." : "Not answered yet.";
  const decline = (forfeit) => act(`challenges/${id}`, { answer: "decline", forfeit });
  const asking = {
    title: `Forfeit to ${opponent}?`,
    cost: "It counts as a rated loss.",
    yes: "Yes, forfeit",
  };
  const choice = [
    status !== "accepted" && answer("Accept", "accept", "primary"),
    declining_forfeits
      ? careful("Decline and forfeit", asking, () => decline(true))
      : button("Decline", () => decline(false)),
  ];
  return card(
    `challenge ${id}`,
    tag(category),
    h("h2", mine ? `You challenged ${opponent}` : `${opponent} challenges you`),
    h("p.muted", `${standing} It lapses ${lapses}.`),
    buttons(mine ? answer("Withdraw", "withdraw") : choice),
  );
}

function presence(me) {
  if (me.state === "out" && me.bans.some(({ category }) => !category)) return null;
  if (me.state === "out") {
    const cost = `To be ${me.name} again, you will need the desk's approval.`;
    const asking = { title: "Sign this phone out?", cost, yes: "Yes, sign out" };
    return careful("Join under another name", asking, signOut, "quiet");
  }
  if (me.state === "playing" || me.call || me.match) return null;
  const away = me.state !== "away" && action("Step away", "state", { state: "away" });
  return buttons(away, action("Leave the event", "state", { state: "out" }));
}
