// The projector page. It draws and turns the pages that console/views/projector_view.py cuts.

import { follow } from "./client.js";
import { colour, dot, h, patch } from "./dom.js";
import { drawing } from "./drawing.js";
import { recall, remember } from "./storage.js";

// In pixels of the 1920 by 1080 picture, as in console/ui/lan/fitted_text.py.
const SMALLEST_TYPE = 20;
const SMALLEST_WHOLE_WORDS = 24;

const state = { projector: null, online: true, denied: "", displaced: false };
const opened = Date.now();
let stopFollowing = () => {};
let fittedFor = "";

/** Follows with the link or the code that it was given, and once that is outdated with the viewing key. */
function connect(secret = recall("projector")) {
  stopFollowing();
  render({ denied: secret ? "" : "The desk shows it under Connect > Open to players…" });
  if (!secret) return;
  stopFollowing = follow(secret, (name, value) => {
    if (value?.viewing_key) remember("viewing", value.viewing_key);
    const viewing = recall("viewing");
    if (name === "denied" && viewing && viewing !== secret) connect(viewing);
    else render({ displaced: name === "displaced", [name]: value });
  });
}

function open(secret) {
  if (secret) remember("projector", secret);
  history.replaceState(null, "", location.pathname); // the address bar may be on the wall too
  connect();
}

const openLink = () => open(new URLSearchParams(location.hash.slice(1)).get("code"));

/** A box whose text `fit` makes as large as there is room for, up to `size`. */
const fitted = (selector, text, size) =>
  h(`${selector}.fitted`, h("span", { dir: "auto", "data-size": size, "data-key": text }, text));

/** Shrinks and wraps between words, then within them, and only then cuts off the end. */
function fit(text) {
  const box = text.parentElement;
  const fits = () => text.offsetHeight <= box.clientHeight && text.scrollWidth <= text.clientWidth;
  const shrink = (smallest) => {
    for (let size = Number(text.dataset.size); size >= smallest; size -= 2) {
      text.style.fontSize = `${size / 10}rem`;
      if (fits()) return true;
    }
    return false;
  };
  text.style.cssText = "";
  if (shrink(SMALLEST_WHOLE_WORDS)) return;
  text.style.overflowWrap = "anywhere";
  if (shrink(SMALLEST_TYPE)) return;
  text.style.webkitLineClamp = Math.floor(box.clientHeight / parseFloat(getComputedStyle(text).lineHeight));
}

function row({ cells: [left, right], height, versus, aside }) {
  const made =
    right === undefined
      ? h("div.row", fitted(aside ? "div.muted" : "div", left, aside ? 36 : 42))
      : h("div.row.pair", fitted("div", left, 42), h("span.muted", versus && "v"), fitted("div", right, 42));
  made.dataset.key = height;
  made.style.height = `${height / 10}rem`;
  return made;
}

function game({ title, category, colour: number, status, urgent, rows }) {
  return h(
    `section.game${number === null ? "" : `.${colour(number)}`}${urgent ? ".urgent" : ""}`,
    h(
      "div.head",
      h("div.names", fitted("h2", title, 44), h("span.category", category)),
      h("span.status", status),
    ),
    rows.map(row),
  );
}

function qr(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const properties = {
    viewBox: `0 0 ${rows.length} ${rows.length}`,
    role: "img",
    "aria-label": "QR code for joining",
  };
  return h("svg", properties, h("path", { d: squares.join("") }));
}

function board({ heading, colour: number, rows, note, tiers }) {
  const tier = ([name, fill]) => h("div.tier.muted", dot(fill), fitted("div", name, 24));
  const lines = rows.map(([player, rating, place], at) =>
    h(
      "li",
      h("span.number.muted", place),
      fitted("div", player, 38),
      tiers[at] && tier(tiers[at]),
      h("strong.figure", rating),
    ),
  );
  return [
    fitted(number === null ? "h2.title" : `h2.title.${colour(number)}`, heading, 44),
    h("ol", lines),
    note && h("p.note", note),
  ];
}

function upNext(parts, at) {
  const lines = parts[at].map(([player, whatFor], number) =>
    h(
      "li",
      h("span.number.muted", at * parts[0].length + number + 1),
      fitted("div", player, 38),
      fitted("div.what-for.muted", whatFor, 28),
    ),
  );
  return [h("h2", "Up next"), lines.length ? h("ol", lines) : h("p.muted", "Nobody is in the pool.")];
}

function invitation({ place, code, qr: rows }) {
  if (!code) return h("section.outdated", h("p", "To join, ask at the desk."), codeForm("Show the new code"));
  return h(
    "section.join",
    qr(rows),
    h("div", h("p.muted", "Scan to join"), h("p.code", code)),
    h("p.place", place),
  );
}

function connection(tally) {
  if (state.displaced) return h("p.lost", "Too many projectors are open. Click to go on here.");
  return state.online ? h("p.muted", tally) : h("p.lost", "No connection: this may be out of date");
}

function tournament({ title, colour: number, note, drawing: drawn }) {
  const beside = state.online && !state.displaced ? fitted("div.muted", note, 34) : connection();
  return [
    h("header.wide", fitted(`h1.${colour(number)}`, title, 52), beside),
    h("main.tournament", drawing(drawn)),
  ];
}

/** A tournament's page follows each round of the games' pages, as in `Projection.at`. */
function picture({ tournaments, page_seconds, ...shown }) {
  const turn = Math.floor((Date.now() - opened) / 1000 / page_seconds);
  if (!tournaments.length) return games(shown, turn);
  const length = shown.pages.length + 1;
  const rounds = Math.floor(turn / length);
  const isLast = turn % length === length - 1;
  return isLast ? tournament(tournaments[rounds % tournaments.length]) : games(shown, turn - rounds);
}

function games({ pages, up_next, waiting, playing, boards, ...link }, turn) {
  const at = turn % pages.length;
  const tally = [
    `${playing} playing`,
    `${waiting} waiting`,
    pages.length > 1 && `page ${at + 1} of ${pages.length}`,
  ];
  const columns = pages[at].map((cards) => h("div.column", cards.map(game)));
  return [
    h("header", h("h1", "Who plays where"), connection(tally.filter(Boolean).join("  ·  "))),
    h(
      "main",
      columns.length ? columns : h("p.empty", `No game is on.${link.code ? " Scan the code to join." : ""}`),
    ),
    h(
      "aside",
      h("section.next", upNext(up_next, turn % up_next.length)),
      h("section.board", boards.length > 0 && board(boards[turn % boards.length])),
      invitation(link),
    ),
  ];
}

function codeForm(caption) {
  function onsubmit(event) {
    event.preventDefault();
    open(new FormData(event.target).get("code").trim());
    event.target.reset();
  }
  const input = h("input", { name: "code", required: true, autocomplete: "off" });
  return h("form", { onsubmit }, h("label", caption, input));
}

function content() {
  if (state.denied)
    return h("div.empty", codeForm("Type the event's code, then press Enter"), h("p.muted", state.denied));
  return state.projector ? picture(state.projector) : h("p.empty", "Connecting…");
}

function render(changes) {
  Object.assign(state, changes);
  const page = document.getElementById("page");
  patch(page, content());
  const shown = `${page.textContent} ${innerWidth} ${innerHeight} ${document.fonts.status}`;
  for (const text of page.querySelectorAll(".fitted > span"))
    if (shown !== fittedFor || !text.style.fontSize) fit(text);
  fittedFor = shown;
}

addEventListener("hashchange", openLink);
addEventListener("resize", () => render());
document.fonts.addEventListener("loadingdone", () => render());
addEventListener("dblclick", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
openLink();
setInterval(render, 1000);
