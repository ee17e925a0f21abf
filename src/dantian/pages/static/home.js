// The home page: making, importing, renaming and deleting campaigns.

import { $, on, openSheet } from "./dom.js";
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

on("change", "#import", async (input) => {
  const [file] = input.files;
  const send = (name) => call("POST", `/api/v1/imports?${new URLSearchParams({ name })}`, file);
  input.value = "";
  const campaign = await send("").catch((error) => {
    const name = error.status === 409 && prompt(error.message);
    if (!name) throw error;
    return send(name);
  });
  await enter(campaign);
});

// Coming back may show a kept copy of this page, with an old list and busy buttons.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
