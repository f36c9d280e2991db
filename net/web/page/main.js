/** The page: it joins the link's game, keeps the seat, and switches between the two views. */

/** @import { FromHost } from "./messages" */

import { showStatus } from "./attention.js";
import { BoardView } from "./board_view.js";
import { Connection } from "./connection.js";
import { element, isTouchScreen, onClick, onSubmit } from "./dom.js";
import { Stored, storedSeat } from "./storage.js";
import { TextView } from "./text_view.js";

const ZOOM = { step: 1.12, least: -5, most: 6 };
const LOST_MILLISECONDS = 20000; // offline for this long, the game may have a new address
const LONGEST_INVITE = 200;

const { body } = document;
const invite = location.hash.slice(1, LONGEST_INVITE);
const seat = storedSeat(invite);
const preferences = new Stored("passgo preferences", { plain: false, zoom: 0 });
const ended = element("ended", HTMLDialogElement);
let offlineSince = 0;
let offlineReason = "";

const connection = new Connection({
  hello: () => ({
    type: "hello",
    invite,
    columns: board.layout.columns,
    rows: board.layout.rows,
    plain: preferences.value.plain,
    touch: isTouchScreen(),
    seat: seat.value.token,
    name: seat.value.name,
    path: location.pathname,
  }),
  output: (output) => (preferences.value.plain ? text : board).write(output),
  message: receive,
  online: () => {
    offlineSince = 0;
    offlineReason = "";
    board.showField(undefined);
    if (preferences.value.plain) text.focus();
    showStatus("");
    showOffline("");
  },
  offline: () => {
    offlineSince ||= Date.now();
    showStatus("");
    showOffline(`${offlineReason || "The game cannot be reached just now."}\nReconnecting…`);
  },
});
/** @type {BoardView} */
const board = new BoardView(connection, () => ZOOM.step ** preferences.value.zoom);
const text = new TextView((input) => connection.type(input));

/** @param {FromHost} message */
function receive(message) {
  if (message.type === "seat") {
    seat.save({ token: message.token, name: message.name, at: Date.now() });
  } else if (message.type === "status") {
    showStatus(message.text);
  } else if (message.type === "field" || message.type === "nofield") {
    board.showField(message.type === "field" ? message : undefined);
  } else if (message.type === "end" && message.retry) {
    offlineReason = message.reason;
  } else if (message.type === "end") {
    seat.value.name = ""; // someone who was removed must not be sat down again unasked
    end(message.reason);
  }
}

function join() {
  const { plain } = preferences.value;
  body.classList.toggle("plain", plain);
  element("mode", HTMLElement).textContent = plain
    ? "Show the board"
    : "Text mode, for screen readers";
  ended.close();
  connection.connect(); // first, so that it opens while the fonts load
  board.fit();
}

/** @param {string} reason */
function end(reason) {
  connection.stop();
  board.showField(undefined);
  showStatus("");
  showOffline("");
  element("ended-reason", HTMLElement).textContent = reason;
  if (!ended.open) ended.showModal();
}

/** @param {string} reason Empty once the game is back. */
function showOffline(reason) {
  const label = element("offline-reason", HTMLElement);
  const isLost = offlineSince && Date.now() - offlineSince > LOST_MILLISECONDS;
  body.classList.toggle("offline", Boolean(reason));
  element("offline", HTMLElement).hidden = !reason;
  element("moved", HTMLElement).hidden = !(isLost && seat.value.token);
  if (label.textContent !== reason) label.textContent = reason; // or it is read out again
}

function switchMode() {
  preferences.save({ plain: !preferences.value.plain });
  unfold(false);
  join();
}

/** @param {number} steps */
function zoom(steps) {
  const wanted = preferences.value.zoom + steps;
  preferences.save({ zoom: Math.max(ZOOM.least, Math.min(ZOOM.most, wanted)) });
  board.fit();
  board.focus();
}

/** @param {boolean} isOpen Whether a touch screen shows the options. */
function unfold(isOpen) {
  body.classList.toggle("unfolded", isOpen);
  element("more", HTMLElement).ariaExpanded = String(isOpen);
}

onClick("again", () => {
  seat.load();
  seat.value.name = "";
  join();
});
onClick("mode", switchMode);
onClick("smaller", () => zoom(-1));
onClick("larger", () => zoom(1));
onClick("more", () => unfold(!body.classList.contains("unfolded")));
onClick("full", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
  unfold(false);
  board.focus();
});
onSubmit("moved", () => {
  const link = new URL(element("new-link", HTMLInputElement).value);
  link.hash = seat.value.token; // another address cannot read what this one stored
  location.assign(link);
});
element("full", HTMLElement).hidden = !document.fullscreenEnabled;
element("board", HTMLElement).addEventListener("pointerdown", () => unfold(false));
ended.addEventListener("cancel", (event) => event.preventDefault());
addEventListener("keydown", ({ key }) => key === "F2" && switchMode());
addEventListener("hashchange", () => location.reload());
// A forgotten tab must not take the seat back from the one in use.
addEventListener("storage", ({ key }) => {
  if (key === seat.key && seat.value.token) end("This game is now open in another tab.");
});

showOffline("Joining the game…");
join();
