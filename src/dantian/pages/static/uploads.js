// A roster or a pack: first what it would do, and then, if the GM agrees, the import.

import { $, closeSheet, on, openSheet, problem } from "./dom.js";
import { call, newId } from "./net.js";
import { api } from "./place.js";

let chosen;

on("change", "[data-upload]", async (input) => {
  const [picked] = input.files;
  input.value = ""; // so that the same file can be picked again, once it is mended
  const url = `${api}/${input.dataset.upload}`;
  const form = $("form", openSheet($("#upload")));
  const [preview, button] = [$(".preview", form), $(".primary", form)];
  $("h2", form).textContent = picked.name;
  preview.ariaBusy = "true";
  try {
    // A copy, so that what is imported is what was shown, though the file be saved again.
    const file = new Blob([await picked.arrayBuffer()]);
    preview.innerHTML = (await call("POST", `${url}/preview?html=true`, file, { repeatable: true })).html;
    if (!form.isConnected) return;
    chosen = { file, url: `${url}?request_id=${newId()}` };
    button.disabled = false;
  } catch (error) {
    preview.replaceChildren(problem(error.message));
  } finally {
    preview.ariaBusy = "false";
  }
});

on("submit", "form.upload", async () => {
  await call("POST", chosen.url, chosen.file, { repeatable: true });
  closeSheet();
});
