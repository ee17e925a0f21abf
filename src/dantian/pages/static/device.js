// What a page does only where there is no server: files, and care for the browser's storage.

import { $, $$, on, toast } from "./dom.js";
import { call, fetchText, root } from "./net.js";

const REMIND_EVERY = 50; // lines

async function showSaved() {
  const list = $("#saved");
  if (!list) return;
  list.innerHTML = await fetchText(`${root}/parts/saved`);
  for (const time of $$("time", list)) time.textContent = new Date(time.dateTime).toLocaleDateString("en", { dateStyle: "medium" });
  $("#unpromised").hidden = await navigator.storage.persisted();
}

// A browser's own download would go round the service worker.
on("click", "a[download][href^='/']", async (link, event) => {
  event.preventDefault();
  const response = await fetch(link.href);
  if (!response.ok) throw new Error((await response.json()).error.text);
  const named = response.headers.get("Content-Disposition");
  const download = decodeURIComponent(named.split("UTF-8''")[1] ?? named.split('"')[1]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  await showSaved();
});

let remindedAt = 0;
async function remind() {
  const { campaign, version } = document.body.dataset;
  if (remindedAt && version - remindedAt < REMIND_EVERY) return;
  remindedAt = Number(version);
  const lines = await call("GET", `${root}/api/v1/campaigns/${campaign}/unsaved`);
  if (lines >= REMIND_EVERY) toast(`${lines} lines are only in this browser. Save them: Menu, Save to a file.`);
}

const quietly = (job) => job().catch(() => {}); // the page may be left meanwhile

quietly(showSaved);
if ($("body.table")) {
  navigator.storage.persist();
  quietly(remind);
  on("changed", "body", () => quietly(remind));
}
