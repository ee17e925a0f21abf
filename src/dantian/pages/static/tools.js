// The calculators and builders, which need no campaign.

import { $, $$, on } from "./dom.js";
import { commandsOf, previewing, speakerOf } from "./forms.js";
import { call } from "./net.js";

const saidIn = (form) => ({ speaker: speakerOf(form), commands: commandsOf(form) });

function bringToLife(form) {
  const setup = $("form.setup");
  const body = () => (setup ? { ...saidIn(form), setup: [saidIn(setup)] } : commandsOf(form)[0]);
  form.dispatchEvent(new Event("opened", { bubbles: true }));
  previewing(form, async () => (await call("POST", `${form.dataset.tool}?html=true`, body(), { repeatable: true })).html);
  setup?.addEventListener("input", () => form.dispatchEvent(new Event("refresh")));
}

for (const form of $$("form.tool")) {
  const fold = form.closest("details:not([open])");
  if (fold) fold.addEventListener("toggle", () => bringToLife(form), { once: true });
  else bringToLife(form);
}

on("click", ".why", (link) => (link.target = "_blank")); // leaving would lose what was entered
on("submit", "form", () => {});
