// The thread audit's paste box.

import { $, on, problem } from "./dom.js";
import { call, root } from "./net.js";

on("submit", "#check", async (form) => {
  const query = new URLSearchParams({ html: true });
  for (const [name, text] of new FormData(form)) {
    for (const row of text.split("\n").filter((each) => each.trim())) query.append(name, row.trim());
  }
  const thread = $("#file").files[0] ?? new Blob([$("#thread").value]);
  const report = $("#report");
  report.textContent = "Checking…";
  try {
    report.innerHTML = (await call("POST", `${root}/api/v1/checks?${query}`, thread)).html;
  } catch (error) {
    report.replaceChildren(problem(error.message));
  }
  report.scrollIntoView();
});

on("input", "#thread", () => ($("#file").value = ""));
