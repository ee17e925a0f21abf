// The home page: making, importing, renaming and deleting campaigns.

import { $, $$, on, openSheet } from "./dom.js";
import { call, newId, root } from "./net.js";

const CAMPAIGNS = `${root}/api/v1/campaigns`;

/** Never resolves, so that a second tap finds the button still busy while the page changes. */
function enter({ id }, page = "") {
  location.assign(`${root}/t/${id}${page}`);
  return new Promise(() => {});
}

const visit = newId();

function ask(template, data, name = "") {
  const form = $("form", openSheet($(template)));
  Object.assign(form.dataset, data);
  form.elements.name.value = name;
  return form;
}

/** The same wish has the same id until the page is left, so asking again after a lost answer makes no second one. */
async function create(element, wish) {
  const game = element.closest("[data-game]").dataset.game;
  const request_id = [visit, game, wish.example, wish.practice, wish.answers, wish.name].join().slice(0, 200);
  await enter(await call("POST", CAMPAIGNS, { game, ...wish, request_id }, { repeatable: true }));
}

on("click", "[data-example]", (button) => create(button, { example: true }));
on("click", "[data-new]", (button) => openSheet($("template.new", button.closest("[data-game]"))));
on("click", "[data-practise]", (button) => openSheet(button.nextElementSibling));
on("submit", "form.practice", (form) => create(form, { practice: form.elements.level.value }));
on("submit", "form.new", (form) => create(form, { name: form.elements.name.value, answers: $$(":checked", form).map((radio) => radio.value) }));

on("click", "[data-manage]", ({ parentElement: { dataset } }) => ask("#manage", dataset, dataset.name));

on("submit", "form[data-id]", async (form) => {
  await call("PATCH", `${CAMPAIGNS}/${form.dataset.id}`, { name: form.elements.name.value });
  location.reload();
});

on("click", "[data-delete]", async ({ form: { dataset } }) => {
  if (!confirm(`Delete "${dataset.name}" for good? Export it first if you may want it back.`)) return;
  // A try whose answer was lost may have deleted it already.
  await call("DELETE", `${CAMPAIGNS}/${dataset.id}`).catch((error) => error.status === 404 || Promise.reject(error));
  location.reload();
});

let exported;
on("change", "#import", async (input) => {
  [exported] = input.files;
  input.value = "";
  const about = await call("POST", `${root}/api/v1/imports/preview`, exported, { repeatable: true });
  const form = ask("#importing", { request: newId() }, about.free_name);
  for (const fact of $$("[data-fact]", form)) fact.textContent = about[fact.dataset.fact].toLocaleString("en");
  $(".taken", form).hidden = about.free_name === about.name;
  $(".seats", form).hidden = !about.seats;
});

on("submit", "form.import", async (form) => {
  const query = new URLSearchParams({ name: form.elements.name.value, request_id: form.dataset.request });
  const page = $("[data-covers]:not([hidden])", form) ? "/cover" : "";
  await enter(await call("POST", `${root}/api/v1/imports?${query}`, exported, { repeatable: true }), page);
});

// Coming back may show a kept copy of this page, with an old list and busy buttons.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
