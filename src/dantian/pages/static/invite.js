// Making and revoking invitations.

import { $, $$, copy, on, openSheet } from "./dom.js";
import { call, fetchText } from "./net.js";
import { api } from "./place.js";

const form = $("#invite");

function showWhatApplies() {
  for (const key of ["reach", "role"]) {
    for (const part of $$(`[data-${key}]`)) part.hidden = part.dataset[key] !== form.elements[key].value;
  }
}

async function refreshSeats() {
  const fresh = new DOMParser().parseFromString(await fetchText(location.pathname), "text/html");
  $("#seats").replaceWith($("#seats", fresh));
}

async function invite(seat) {
  const { links, name, role } = await call("POST", `${api}/invitations`, seat);
  const link = links.find(({ reach }) => reach === form.elements.reach.value) ?? links.at(-1);
  const body = openSheet($("#link"));
  $("h2", body).textContent = `The link for ${name || (role === "gm" ? "a GM" : "spectators")}`;
  $(".notice", body).hidden = link.reach !== "here";
  $(".qr", body).innerHTML = link.qr;
  $("textarea", body).value = link.url;
  form.elements.name.value = ""; // the next link is for someone else
  for (const box of $$("[name=characters]", form)) box.checked = false;
  await refreshSeats();
}

/** A name that has no link yet, since two links of one name would share a seat. */
function spareName() {
  const taken = $$("[data-again]").map((button) => button.dataset.again);
  let number = taken.length + 1;
  while (taken.includes(`Player ${number}`)) number++;
  return `Player ${number}`;
}

on("submit", "#invite", () => {
  const role = form.elements.role.value;
  if (role !== "player") return invite({ role });
  const picked = $$("[name=characters]:checked", form);
  const nameless = picked.length ? picked[0].dataset.player : spareName();
  return invite({ role, name: form.elements.name.value || nameless, characters: picked.map((box) => box.value) });
});

on("click", "[data-again]", ({ dataset }) => invite({ role: dataset.as, name: dataset.again }));
on("click", "[data-copy-link]", () => copy($("#sheet textarea")));

on("click", "[data-revoke]", async (button) => {
  if (!confirm("Revoke this link? Whoever came in by it loses their seat.")) return;
  await call("DELETE", `${api}/invitations/${button.dataset.revoke}`);
  await refreshSeats();
});

on("change", "#invite", showWhatApplies);
showWhatApplies();
