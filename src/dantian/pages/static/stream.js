// Following the table: by a socket, and while there is none, by asking each second.
// On a device with no server, the engine says when to ask. All rest in a hidden tab, and catch up when it opens again.

import { $, emit, on, toast } from "./dom.js";
import { backOff, call, onDevice, root, turns } from "./net.js";
import { here } from "./place.js";

const SILENCE = 50_000; // the server sends a sign of life every 20 seconds
const PATIENCE = 1_500; // for what is known to be coming
const PAUSE = 1_000;

const startPolling = turns();
let version, onChange, faces;
let socket, socketTimer, pollTimer;
let failures = 0;
let leftAt = null; // the version at which the page lost sight of the table

const isOpen = () => socket?.readyState === WebSocket.OPEN;

function say(state, text) {
  $("#connection").textContent = text;
  document.body.dataset.connection = state;
}

function showName(name) {
  const heading = $(".heading h1");
  document.title = document.title.replace(heading.textContent, () => name);
  heading.textContent = name;
}

function hear({ event, data, requests, moves }) {
  say("live", "live");
  if (event === "change") {
    const isOwn = Object.values(requests).includes(version + 1) && data.version === version + 1;
    version = data.version;
    hearMoves(moves ?? {});
    onChange({ ...data, requests });
    const isNotified = !isOwn && document.body.dataset.role !== "spectator"; // of what it has not been shown
    if (isNotified && isOpen()) socket.send(JSON.stringify({ after: version }));
  } else if (event === "faces") {
    if (data !== faces) emit("faces", (faces = data));
  } else if (data.seat !== document.body.dataset.seat) {
    location.reload();
  } else {
    showName(data.name);
    if (leftAt !== null && data.version > leftAt) toast("You are back, and have caught up.");
    if (leftAt !== null) emit("reconnected");
    leftAt = null;
  }
}

function stopPolling() {
  clearTimeout(pollTimer);
  return startPolling();
}

async function poll() {
  const current = stopPolling();
  try {
    const events = await call("GET", `${here}/changes?after=${version}`, undefined, { repeatable: false });
    if (current()) events.forEach(hear);
  } catch (error) {
    if (["no seat", "not found"].includes(error.kind)) return location.reload(); // the server's page says which
    if (!current()) return;
    leftAt ??= version;
    say("lost", "reconnecting…");
  }
  if (current() && !(onDevice && leftAt === null)) pollTimer = setTimeout(poll, PAUSE);
}

function closeSocket() {
  clearTimeout(socketTimer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
  hearMoves({});
}

function lost() {
  closeSocket();
  socketTimer = setTimeout(connect, backOff(++failures) * Math.min(failures, 4));
  poll();
}

function giveUpAfter(time) {
  clearTimeout(socketTimer);
  socketTimer = setTimeout(lost, time);
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${here}/live`);
  giveUpAfter(SILENCE);
  socket.onclose = lost;
  socket.onopen = () => {
    stopPolling(); // so that no change comes both ways
    socket.send(JSON.stringify({ after: version, ...wish }));
    giveUpAfter(PATIENCE);
  };
  socket.onmessage = ({ data }) => {
    failures = 0;
    giveUpAfter(SILENCE);
    hear(JSON.parse(data));
  };
}

function wake() {
  closeSocket();
  stopPolling();
  if (document.hidden) {
    leftAt ??= version;
    return say("paused", "paused");
  }
  if (onDevice) return poll();
  connect();
  pollTimer = setTimeout(poll, PAUSE);
}

/** An answer has told of a later version. A socket that does not bring it is dead, though it looks open. */
function expect(later) {
  const mine = socket;
  if (isOpen()) setTimeout(() => version < later && socket === mine && lost(), PATIENCE);
  else if (version < later && !document.hidden) poll();
}

export function follow(start, handler) {
  [version, onChange] = [start, handler];
  on("played", "body", (_, { detail }) => expect(detail.number));
  on("refused", "body", (_, { detail }) => detail.kind === "stale" && expect(detail.version + 1));
  document.addEventListener("visibilitychange", wake);
  if (onDevice) {
    new BroadcastChannel(`${root} news`).onmessage = wake;
  } else {
    window.addEventListener("online", wake);
    window.addEventListener("offline", lost);
  }
  wake();
}

// The moves come with each change, for whomever the page last asked about.

let wish = {};
let pushed = {};
let onPushed = [];

const isSame = (one, other) => ["who", "follow", "folds"].every((part) => one[part] === other[part]);

function hearMoves(data) {
  pushed = data;
  if (data.answer && isSame(wish, data.asked)) wish.who = data.answer.who;
  for (const resume of onPushed.splice(0)) resume();
}

/** Gives the moves as of a version or later, or else nothing, and they must be asked for. With no `who`, none are sent. */
export async function pushedMoves(wanted, since) {
  const fits = ({ asked, answer }) => answer?.version >= since && (isSame(wanted, asked) || isSame(wanted, { ...asked, who: answer.who }));
  if (fits(pushed)) return pushed.answer;
  if (!isSame(wish, wanted)) {
    wish = { ...wanted };
    if (isOpen()) socket.send(JSON.stringify(wish));
  } else if (wanted.who !== null && isOpen() && since > version) {
    await new Promise((resume) => onPushed.push(resume) && setTimeout(resume, PATIENCE));
    return fits(pushed) ? pushed.answer : null;
  }
  return null;
}
