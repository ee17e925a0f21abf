// The table's page. It holds no rules: it shows what the server rendered, and sends what was tapped.

import "./bar.js";
import "./bookmark.js";
import "./composer.js";
import "./fairness.js";
import "./forum.js";
import "./journal.js";
import "./uploads.js";
import "./waits.js";
import { $, $$, copy, emit, on, openSheet, redraw } from "./dom.js";
import { ask, refreshMoves, speaker, spotlight } from "./moves.js";
import { call, fetchText, newId, root } from "./net.js";
import { resume } from "./outbox.js";
import { api, parts } from "./place.js";
import { tell } from "./story.js";
import { follow } from "./stream.js";

const page = document.body.dataset;

function onChange(change) {
  const rewritten = change.rewritten || change.sight !== page.sight;
  Object.assign(page, { version: change.version, sight: change.sight });
  const scrolled = $(".cards").scrollLeft;
  redraw($("#stage"), change.stage);
  $(".cards").scrollLeft = scrolled;
  $("#prompts").innerHTML = change.prompts;
  spotlight();
  $("#board").innerHTML = change.board;
  tell(change.log, rewritten);
  if (page.role !== "spectator") refreshMoves();
  emit("changed", change);
}

function showTab(name) {
  page.tab = name;
  for (const tab of $$("[data-show]")) tab.setAttribute("aria-pressed", tab.dataset.show === name);
}

on("click", "[data-show]", (button) => showTab(button.dataset.show));
on("click", ".skip", () => showTab("play"));

function fitMoves() {
  const [play, first] = [$("#play"), $("#moves :is(.ending, .first)")];
  if (first) play.style.setProperty("--owed", `${first.getBoundingClientRect().bottom - play.getBoundingClientRect().top + play.scrollTop}px`);
}
const resizing = new ResizeObserver(fitMoves);
for (const part of $$("#play > *")) resizing.observe(part);
on("drawn", "body", fitMoves);

on("click", "[data-template]", (button) => openSheet($(`#${button.dataset.template}`)));
on("click", "[data-part]", async (button) => openSheet(await fetchText(`${parts}/${button.dataset.part}`)));
on("click", "[data-library]", async () => openSheet(await fetchText(`${parts}/library?${new URLSearchParams({ who: speaker() })}`)));
on("click", "[data-ask]", async (button) => openSheet(await ask(button.dataset.ask)));

on("click", "[data-sheet]", async (button) =>
  openSheet(await fetchText(`${parts}/sheet?${new URLSearchParams({ name: button.dataset.sheet })}`)),
);

on("click", "[data-why]", async (link, event) => {
  event.preventDefault();
  const html = (await Promise.all(link.dataset.why.split(" ").map((rule) => ask(`why ${rule}`)))).join("");
  if (!link.closest("form")) return openSheet(`<h2>Why</h2>${html}`);
  link.parentElement.insertAdjacentHTML("afterend", html); // keep the form that is being filled in
  link.remove();
});

on("click", "[data-copy]", async ({ dataset: { copy: style, number } }) => {
  const area = $("#sheet textarea");
  area.value = (await call("GET", `${api}/block?style=${style}${number && `&number=${number}`}`)).text;
  area.hidden = false;
  await copy(area);
});

const visit = newId(); // so that asking again after a lost answer makes no second campaign
on("click", "[data-rematch]", async ({ dataset: { game, rematch } }) => {
  const { id } = await call("POST", `${root}/api/v1/campaigns`, { game, practice: rematch, request_id: visit }, { repeatable: true });
  location.assign(`${root}/t/${id}`);
});

on("click", "[data-leave]", async () => {
  await call("DELETE", `${api}/session`);
  location.assign(`${root}/`);
});

resume();
refreshMoves();
follow(Number(page.version), onChange);
