// The cover between two seats of one device.

import { on } from "./dom.js";
import { call } from "./net.js";
import { here } from "./place.js";

on("click", "button[data-role]", async ({ dataset: { role, name } }) => {
  await call("PUT", `${here}/seat`, { role, name });
  location.replace(here);
});

on("submit", "#newcomer", async (form) => {
  const filled = new FormData(form);
  await call("POST", `${here}/seats`, { name: filled.get("name"), characters: filled.getAll("characters") });
  location.reload();
});
