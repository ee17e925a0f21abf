// The thread audit's paste box, and the way from it to a table.

import { $, on, problem } from "./dom.js";
import { call, root } from "./net.js";

let checked;

on("submit", "#check", async (form) => {
  const query = new URLSearchParams({ html: true });
  for (const [name, text] of new FormData(form)) {
    for (const row of text.split("\n").filter((each) => each.trim())) query.append(name, row.trim());
  }
  const thread = $("#file").files[0] ?? new Blob([$("#thread").value]);
  const [report, onward = {}] = [$("#report"), $("#onward") ?? undefined];
  report.textContent = "Checking…";
  onward.hidden = true;
  try {
    const { html, standing } = await call("POST", `${root}/api/v1/checks?${query}`, thread);
    [report.innerHTML, onward.hidden, checked] = [html, !standing.length, { query, thread }];
  } catch (error) {
    report.replaceChildren(problem(error.message));
  }
  report.scrollIntoView();
});

on("click", "#onward button", async () => {
  const { id, told } = await call("POST", `${root}/threads?${checked.query}`, checked.thread);
  if (!id) throw new Error(told);
  $("#onward").hidden = true;
  location.assign(`${root}/t/${id}`);
});

on("input", "#thread", () => ($("#file").value = ""));
