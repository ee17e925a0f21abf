// Following the table. The stream closes in a hidden tab, and catches up when it opens again.

import { $, emit, on, toast } from "./dom.js";
import { backOff, call } from "./net.js";
import { api } from "./place.js";

const SILENCE = 50_000; // the server sends a sign of life every 20 seconds
const PATIENCE = 5_000; // for what is known to be coming

function showName(name) {
  const heading = $(".heading h1");
  document.title = document.title.replace(heading.textContent, () => name);
  heading.textContent = name;
}

export function follow(version, onChange) {
  let source, timer;
  let wasAway = false;
  let failures = 0;

  function say(state, text) {
    $("#connection").textContent = text;
    document.body.dataset.connection = state;
  }

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE);
    failures = 0;
    say("live", "live");
  }

  async function lost() {
    close();
    wasAway = true;
    say("lost", "reconnecting…");
    timer = setTimeout(open, backOff(++failures));
    await call("GET", api, undefined, { repeatable: false }).catch((error) => {
      if (["no seat", "not found"].includes(error.kind)) location.reload(); // the server's page says which
    });
  }

  function open() {
    close();
    if (document.hidden) {
      wasAway = true;
      return say("paused", "paused");
    }
    const known = version;
    source = new EventSource(`${api}/events?html=true&after=${version}`);
    timer = setTimeout(lost, PATIENCE * Math.min(failures + 2, 10));
    source.onerror = lost;
    source.addEventListener("faces", (event) => emit("faces", event.data));
    source.addEventListener("alive", (event) => {
      heard();
      const table = JSON.parse(event.data);
      if (table.seat !== document.body.dataset.seat) return location.reload();
      showName(table.name);
      if (wasAway && table.version > known) toast("You are back, and have caught up.");
      if (wasAway) emit("reconnected");
      wasAway = false;
    });
    source.addEventListener("change", (event) => {
      heard();
      const change = JSON.parse(event.data);
      version = change.version;
      onChange(change);
    });
  }

  /** An answer has told of a later version. A stream that does not bring it is dead, though it looks open. */
  function expect(later) {
    const mine = source;
    setTimeout(() => version < later && source === mine && source?.readyState === EventSource.OPEN && lost(), PATIENCE);
  }

  on("played", "body", (_, { detail }) => expect(detail.number));
  on("refused", "body", (_, { detail }) => detail.kind === "stale" && expect(detail.version + 1));
  document.addEventListener("visibilitychange", open);
  window.addEventListener("online", open);
  window.addEventListener("offline", lost);
  open();
}
