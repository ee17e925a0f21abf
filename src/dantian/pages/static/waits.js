// How long a player has left. Only a table with a time limit, or with someone away, asks.

import { $, $$, on, redraw } from "./dom.js";
import { fetchText, turns } from "./net.js";
import { parts } from "./place.js";

const box = $("#waits");
const start = turns();
const relative = new Intl.RelativeTimeFormat("en");
const HOUR = 3600;
let fetchedAt, timer;

/** The server says how many seconds are left, so a phone's wrong clock does no harm. */
function count() {
  for (const time of $$("time", box)) {
    const left = Math.max(0, time.dataset.left - (Date.now() - fetchedAt) / 1000);
    const [unit, size] = left >= 48 * HOUR ? ["day", 24 * HOUR] : left >= 2 * HOUR ? ["hour", HOUR] : ["minute", 60];
    const words = left < 60 ? "within a minute" : relative.format(Math.floor(left / size), unit);
    if (time.textContent !== words) time.textContent = words;
  }
}

async function refresh() {
  const current = start();
  clearTimeout(timer);
  const html = $("#prompts [data-timed]") ? await fetchText(`${parts}/waits`, { again: current }).catch(() => "") : "";
  if (!current()) return;
  redraw(box, html);
  fetchedAt = Date.now();
  count();
  const again = Number($("[data-again]", box)?.dataset.again);
  if (again) timer = setTimeout(refresh, 1000 * Math.min(HOUR, Math.max(again, 0) + 0.5));
}

on("changed", "body", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh()); // timers stop on a sleeping phone
setInterval(count, 20_000);
refresh();
