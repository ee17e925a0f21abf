// The table's page. It holds no rules: it shows what the server rendered, and sends what was tapped.

import "./bar.js";
import "./journal.js";
import "./uploads.js";
import { $, $$, closeSheet, copy, emit, on, openSheet, redraw, toast } from "./dom.js";
import { ask, refreshMoves, speaker, spotlight } from "./moves.js";
import { call, fetchText } from "./net.js";
import { resume } from "./outbox.js";
import { api, parts } from "./place.js";
import { follow } from "./stream.js";

const page = document.body.dataset;
const log = $("#log");
const complain = (error) => toast(error.message);

function showLatest() {
  const ruling = $(".entry:not(.undone) .ruling", log);
  $("#latest").replaceChildren(...(ruling ? [ruling.cloneNode(true)] : []));
  for (const shown of $$("#latest .ruling")) if (shown.scrollHeight > shown.clientHeight) shown.tabIndex = 0;
}

let logStale = false;
async function reloadLog() {
  const version = page.version;
  logStale = true;
  const current = () => version === page.version; // a change that overtakes this asks again
  const html = await fetchText(`${parts}/log?before=${version}`, { again: current }).catch((error) => current() && Promise.reject(error));
  if (!current()) return;
  log.innerHTML = html;
  logStale = false;
}

function onChange(change) {
  const rewritten = change.rewritten || change.sight !== page.sight || logStale;
  Object.assign(page, { version: change.version, sight: change.sight });
  const scrolled = $(".cards").scrollLeft;
  redraw($("#stage"), change.stage);
  $(".cards").scrollLeft = scrolled;
  $("#prompts").innerHTML = change.prompts;
  spotlight();
  log.insertAdjacentHTML("afterbegin", change.log);
  if (change.log.trim()) showLatest();
  if (rewritten) reloadLog().then(() => change.log.trim() || showLatest(), complain);
  if (page.role !== "spectator") refreshMoves();
  emit("changed", change);
}

function showTab(name) {
  page.tab = name;
  for (const tab of $$("[data-show]")) tab.setAttribute("aria-pressed", tab.dataset.show === name);
  $(".arena").scrollTo(0, 0);
}

on("click", "[data-show]", (button) => showTab(button.dataset.show));
on("click", ".skip", () => showTab("play"));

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

on("click", "[data-earlier]", async (button) => {
  button.parentElement.outerHTML = await fetchText(`${parts}/log?before=${button.dataset.earlier}`);
});

on("click", "[data-copy]", async ({ dataset: { copy: style, number } }) => {
  const area = $("#sheet textarea");
  area.value = (await call("GET", `${api}/block?style=${style}${number && `&number=${number}`}`)).text;
  area.hidden = false;
  await copy(area);
});

on("click", "[data-leave]", async () => {
  await call("DELETE", `${api}/session`);
  location.assign("/");
});

showLatest();
resume();
refreshMoves();
follow(Number(page.version), onChange);
