// The card on which a player says how their game ended.

import { h } from "./dom.js";
import { action, button, buttons, card, careful, listing } from "./parts.js";
import { act, state, update } from "./state.js";
import { tournamentAt } from "./tournaments.js";

const FINAL = "Once it counts, only the desk can change it.";

export function result(me) {
  const { report, seat } = me;
  const { game } = seat;
  const other = report?.versions.findLast((version) => !version.mine);
  if (other && !report.answered && !report.disputed) {
    return card(
      `agree ${game} ${other.ranks}`,
      h("h2", question(me, other)),
      h("p.muted", account(me, other)),
      buttons(
        action("Agree", "report", { ranks: other.ranks, game }, "primary"),
        action("Dispute", "dispute", { game }),
      ),
    );
  }
  const asked = seat.series ? "How did this game end?" : "How did it end?";
  return card(
    `report ${game}`,
    h("h2", report?.disputed ? "The result is disputed" : report ? "Result reported" : asked),
    report?.versions.map((version) => h("p", account(me, version))),
    seat.teams.length > 2 && tournamentAt(me)
      ? finishingOrder(me)
      : buttons(outcomes(me).map(([text, ranks], at) => reportButton(text, { ranks, game }, at === 0))),
    h("p.muted", reportAdvice(report, seat.teams.length)),
    seat.teams.length <= 2 && concede(me),
  );
}

/** In a heat every place counts, and not only the first. */
function finishingOrder({ name, seat: { teams, game } }) {
  const sides = state.order.game === game ? state.order.sides : [];
  const order = (tapped) => update({ order: { game, sides: tapped } });
  const left = [...teams.keys()].filter((side) => !sides.includes(side));
  const ranks = teams.map((_, side) => sides.indexOf(side) + 1);
  const asking = { title: "Report this order?", cost: FINAL, yes: "Yes, report it" };
  return [
    left.length > 0 && h("p", sides.length ? "Who came next?" : "Who came first?"),
    buttons(left.map((side) => button(listing(teams[side]), () => order([...sides, side])))),
    sides.map((side, at) => h("p", `${at + 1}. ${listing(teams[side], name)}`)),
    buttons(
      !left.length && careful("Report this order", asking, () => act("report", { ranks, game }), "primary"),
      sides.length > 0 && button("Start again", () => order([])),
    ),
  ];
}

const account = (me, { words, by }) => `Reported by ${listing(by, me.name)}: ${words}.`;

/** Anything but a win can cost rating, and may count at once if the other side has said the same. */
function reportButton(text, body, isWin) {
  if (isWin) return action(text, "report", body);
  const asking = {
    title: `Report “${text}”?`,
    cost: FINAL,
    yes: "Yes, report it",
  };
  return careful(text, asking, () => act("report", body));
}

function concede({ name, seat: { teams, game, series } }) {
  const alone = teams.find((team) => team.includes(name)).length === 1;
  const loss = series ? "You lose this game of the series, at once." : "It counts as a loss, at once.";
  const cost = alone ? loss : "It reports that your team lost.";
  const asking = { title: "Concede this game?", cost, yes: "Yes, concede", no: "Play on" };
  return careful("Concede", asking, () => act("concede", { game }), "quiet");
}

function question(me, { ranks }) {
  const { teams } = me.seat;
  if (teams.length > 2) return "Is this how it ended?";
  const own = teams.findIndex((team) => team.includes(me.name));
  if (ranks[own] === ranks[1 - own]) return "Was it a draw?";
  return `Did ${teams[own].length > 1 ? "your side" : "you"} ${ranks[own] === 1 ? "win" : "lose"}?`;
}

function reportAdvice(report, sides) {
  if (report?.disputed) return "The desk will decide, unless you all report the same.";
  const who =
    sides === 1 ? "a team-mate agrees" : sides === 2 ? "the other side agrees" : "most players agree";
  return `It counts once ${who}, or the desk confirms it.${report ? " You can still change your report." : ""}`;
}

/** The player's own win comes first. */
function outcomes({ seat: { teams, draws }, name }) {
  const own = teams.findIndex((team) => team.includes(name));
  const win = (winner) => teams.map((_, number) => (number === winner ? 1 : 2));
  const we = teams[own].length > 1 ? "We" : "I";
  if (teams.length > 2) {
    const all = teams.map((team, number) => [`${listing(team)} won`, win(number)]);
    return [[`${we} won`, win(own)], ...all.filter((_, number) => number !== own)];
  }
  const draw = teams.length === 2 && draws ? [["Draw", [1, 1]]] : [];
  return [[`${we} won`, win(own)], ...draw, [`${we} lost`, win(1 - own)]];
}
