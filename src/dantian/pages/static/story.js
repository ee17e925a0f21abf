// The story column. It stays at its end until the reader scrolls away.

import { $, $$, closeSheet, on, toast } from "./dom.js";
import { fetchText } from "./net.js";
import { parts } from "./place.js";

const page = document.body.dataset;
const log = $("#log");
const scroller = $("#story"); // its column is reversed, so 0 is the end
const isAtEnd = () => scroller.scrollTop > -40;
let stale = false;

async function reload() {
  const version = page.version;
  const current = () => version === page.version; // a change that overtakes this asks again
  stale = true;
  const html = await fetchText(`${parts}/log?before=${version}`, { again: current }).catch((error) => current() && Promise.reject(error));
  if (!current()) return;
  log.innerHTML = html;
  stale = false;
}

/** Adds the new posts, and fetches the others again if they were `rewritten`. */
export function tell(html, rewritten) {
  const [wasAtEnd, count] = [isAtEnd(), log.children.length];
  if (rewritten) $("#latest").textContent = "";
  log.insertAdjacentHTML("beforeend", html);
  if (log.children.length > count) {
    $("#latest").textContent = $$("header, h2, .prose, .ruling", log.lastElementChild).map((part) => part.textContent.replaceAll("why?", "")).join(" ");
    if (wasAtEnd) scroller.scrollTop = 0;
    $("#unread").hidden = wasAtEnd;
  }
  if (rewritten || stale) reload().catch((error) => toast(error.message));
}

scroller.addEventListener("scroll", () => isAtEnd() && ($("#unread").hidden = true));
on("click", "#unread", () => (scroller.scrollTop = 0));
on("played", "body", (_, { detail }) => detail.number && (scroller.scrollTop = 0));

on("click", "[data-earlier]", async (button) => {
  const html = await fetchText(`${parts}/log?before=${button.dataset.earlier}`);
  if (button.isConnected) button.parentElement.outerHTML = html;
});

// A chapter that is not on this page opens on the reading page.
on("click", "[data-chapter]", (link, event) => {
  const heading = $(`#line-${link.dataset.chapter}`);
  if (!heading) return;
  event.preventDefault();
  closeSheet();
  heading.scrollIntoView();
});
