// The home page: making, importing, renaming and deleting campaigns.

import { $, $$, on, openSheet } from "./dom.js";
import { call } from "./net.js";

const CAMPAIGNS = "/api/v1/campaigns";

/** Never resolves, so that a second tap finds the button still busy while the page changes. */
function enter({ id }) {
  location.assign(`/t/${id}`);
  return new Promise(() => {});
}

const gameOf = (button) => button.closest("[data-game]").dataset.game;

function ask(template, data, name = "") {
  const form = $("form", openSheet($(template)));
  Object.assign(form.dataset, data);
  form.elements.name.value = name;
  return form;
}

on("click", "[data-example]", async (button) => enter(await call("POST", CAMPAIGNS, { game: gameOf(button), example: true })));
on("click", "[data-new]", (button) => ask("#new", { game: gameOf(button) }));
on("submit", "form[data-game]", async (form) => enter(await call("POST", CAMPAIGNS, { game: gameOf(form), name: form.elements.name.value })));

on("click", "[data-manage]", ({ parentElement: { dataset } }) => ask("#manage", dataset, dataset.name));

on("submit", "form[data-id]", async (form) => {
  await call("PATCH", `${CAMPAIGNS}/${form.dataset.id}`, { name: form.elements.name.value });
  location.reload();
});

on("click", "[data-delete]", async ({ form: { dataset } }) => {
  if (!confirm(`Delete "${dataset.name}" for good? Export it first if you may want it back.`)) return;
  await call("DELETE", `${CAMPAIGNS}/${dataset.id}`);
  location.reload();
});

let exported;
on("change", "#import", async (input) => {
  [exported] = input.files;
  input.value = "";
  const about = await call("POST", "/api/v1/imports/preview", exported);
  const form = ask("#importing", {}, about.free_name);
  for (const fact of $$("[data-fact]", form)) fact.textContent = about[fact.dataset.fact].toLocaleString("en");
  $(".taken", form).hidden = about.free_name === about.name;
  $(".seats", form).hidden = !about.seats;
});

on("submit", "form.import", async (form) => {
  const name = form.elements.name.value;
  await enter(await call("POST", `/api/v1/imports?${new URLSearchParams({ name })}`, exported));
});

// Coming back may show a kept copy of this page, with an old list and busy buttons.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
