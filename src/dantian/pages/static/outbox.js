// The outbox: the one way from this page into the log.
//
//   empty ── send ──► waiting ── the log holds its id ──► played
//                       │ ▲ └─── the referee says no, or the log has moved on without it ──► refused
//                       └─┘ silence, a cut or a reload: the same entry goes again
//
// An entry names the version that its sender saw, so it is the very next move in the log or it is never played,
// however late or often it arrives. For the same reason only one entry can wait. Talk needs no version.

import { $, emit, on, openSheet, toast } from "./dom.js";
import { call, newId, Problem } from "./net.js";
import { here, keep, kept } from "./place.js";

let entry = kept("outbox");
let foundInLog = () => {};
let reached = 0;

export const isWaiting = () => entry !== null;

/** The latest version that the user knows of: that of the page, or of their own last line. */
export const seen = () => Math.max(Number(document.body.dataset.version), reached);

function hold(next) {
  keep("outbox", (entry = next));
  $("#outbox").textContent = entry ? "Sending…" : "";
}

async function ask(mine) {
  function again() {
    if (entry !== mine) return false;
    $("#outbox").textContent = "Your move is not through yet. The page keeps trying, and it will not be played twice.";
    return true;
  }
  const { id, version, said, source } = mine;
  const { number, html } = await call("POST", `${here}/lines`, { ...said, version, request_id: id }, { again });
  // What the line asked to see. A tapped move has shown its panels in its preview.
  if (html && (number === null || source?.typed)) openSheet(html);
  return number;
}

async function deliver(mine) {
  hold(mine);
  let number;
  try {
    number = await Promise.race([ask(mine), new Promise((resolve) => (foundInLog = resolve))]);
  } catch (error) {
    hold(null);
    emit("refused", { ...mine, kind: error.kind });
    throw error;
  }
  hold(null);
  reached = number ?? reached;
  emit("played", { ...mine, number });
}

/** Says something for good, against that version. The `played` event hands `source` back, even after a reload. */
export async function send(said, version, source) {
  if (entry) throw new Problem("Your last move is still on its way. Wait until it is through.");
  await deliver({ id: newId(), version, said, source });
}

export function resume() {
  if (entry) deliver(entry).catch((error) => toast(`Your last move was not played. ${error.message}`));
}

on("changed", "body", (_, { detail: change }) => change.requests[entry?.id] && foundInLog(change.requests[entry.id]));
