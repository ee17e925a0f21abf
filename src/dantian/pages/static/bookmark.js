// The table opens at the first unread post, and tells the server how far this seat has read.

import { $, $$, on } from "./dom.js";
import { here, parts } from "./place.js";

const page = document.body.dataset;
const [log, scroller] = [$("#log"), $("#story")];
const numberOf = (entry) => Number(entry.dataset.number);
let told = Number(log.dataset.read ?? 0);
let reached = told;

function openAtUnread() {
  const first = told && $$(".entry", log).find((entry) => numberOf(entry) > told);
  if (!first) return;
  const mark = Object.assign(document.createElement("li"), { className: "first-unread", textContent: "New" });
  if (Number($("[data-earlier]", log)?.dataset.earlier) > told) {
    const href = `${here}/story?line=${told + 1}#line-${told + 1}`;
    mark.replaceChildren(Object.assign(document.createElement("a"), { href, textContent: "More that is new comes before this" }));
  }
  first.before(mark);
  const place = () => {
    scroller.scrollTop += mark.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    $("#unread").hidden = scroller.scrollTop > -40;
  };
  // The story is held by its end, so it slides when the moves come and take their room.
  const sliding = new ResizeObserver(place);
  sliding.observe(scroller);
  for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, () => sliding.disconnect(), { once: true });
  document.body.addEventListener("changed", () => $("#moves .moves") && sliding.disconnect());
}

function notice() {
  if (document.hidden || !scroller.offsetHeight) return;
  const { bottom } = scroller.getBoundingClientRect();
  const last = $$(".entry", log).findLast((entry) => entry.getBoundingClientRect().bottom <= bottom + 40);
  reached = Math.max(reached, scroller.scrollTop > -40 ? Number(page.version) : last ? numberOf(last) : 0);
}

/** A lost one costs only that a few posts are shown as new again. */
async function tell() {
  if (reached <= told) return;
  told = reached;
  const headers = { "Content-Type": "application/json" };
  const signal = AbortSignal.timeout(3000);
  await fetch(`${parts}/bookmark`, { method: "POST", headers, body: JSON.stringify({ number: told }), keepalive: true, signal }).catch(() => {});
}

if (page.role !== "spectator") {
  openAtUnread();
  scroller.addEventListener("scroll", notice, { passive: true });
  for (const type of ["changed", "drawn"]) document.body.addEventListener(type, notice);
  document.addEventListener("visibilitychange", () => (document.hidden ? tell() : notice()));
  addEventListener("pagehide", tell);
  setInterval(tell, 60_000);
  // The home page counts what is new, and would be drawn before `pagehide` came.
  on("click", "a.brand", (link, event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    return tell().then(() => location.assign(link.href));
  });
}
