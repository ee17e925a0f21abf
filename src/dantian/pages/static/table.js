// The table's page. It holds no rules: it shows what the server rendered, and sends what was tapped.

import "./bar.js";
import "./uploads.js";
import { $, $$, closeSheet, copy, on, openSheet, redraw, toast } from "./dom.js";
import { ask, refreshMoves, say, spotlight } from "./moves.js";
import { call, fetchText } from "./net.js";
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
  const html = await fetchText(`${parts}/log?before=${version}`);
  if (version !== page.version) return; // the change that overtook this asks again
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
  $("#sheet form.move")?.dispatchEvent(new Event("refresh"));
  if (page.role !== "spectator") refreshMoves().catch(complain);
}

on("click", "[data-show]", (button) => {
  page.tab = button.dataset.show;
  for (const tab of $$("[data-show]")) tab.setAttribute("aria-pressed", tab === button);
  $(".arena").scrollTo(0, 0);
});

on("click", "[data-template]", (button) => openSheet($(`#${button.dataset.template}`)));
on("click", "[data-part]", async (button) => openSheet(await fetchText(`${parts}/${button.dataset.part}`)));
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

// Undo asks first and names its version, so a double tap or a line in between undoes nothing unseen.
on("click", "[data-undo]", async () => {
  const version = page.version;
  const { ruling, html } = await call("POST", `${api}/previews?html=true&odds=false`, { line: "undo" });
  const lines = $$(".entry", log).filter(({ dataset }) => ruling.undoes.includes(Number(dataset.number)));
  const body = openSheet($("#undo"));
  $(".preview", body).innerHTML = lines.map((entry) => $(".ruling", entry).outerHTML).join("") || html;
  $("[data-undo-at]", body).dataset.undoAt = version;
});
on("click", "[data-undo-at]", (button) => say({ line: "undo", version: Number(button.dataset.undoAt) }));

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
refreshMoves().catch(complain);
follow(Number(page.version), onChange);
