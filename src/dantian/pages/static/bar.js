// The command bar: completion, history and preview.

import { $, on, openSheet } from "./dom.js";
import { ask, say, speaker } from "./moves.js";
import { call, turns } from "./net.js";
import { api } from "./place.js";

const input = $("#line");
const list = $("#completions");
const start = turns();
const said = [];
let recalled = 0;

async function complete() {
  const current = start();
  const text = input.value;
  const query = new URLSearchParams({ text, speaker: speaker() });
  const found = text ? await call("GET", `${api}/completions?${query}`).catch(() => []) : [];
  if (!current()) return;
  list.replaceChildren(
    ...found.map(({ start: from, word }) => {
      const button = Object.assign(document.createElement("button"), { textContent: word });
      button.dataset.completion = `${[...text].slice(0, from).join("")}${word} `;
      return button;
    }),
  );
}

function write(text) {
  input.value = text;
  return complete();
}

on("input", "#line", complete);

on("click", "#type", (button) => {
  const opening = button.getAttribute("aria-expanded") === "false";
  button.setAttribute("aria-expanded", opening);
  if (opening) input.focus();
});

on("keydown", "body", (_, event) => {
  if (event.key !== "/" || event.target.closest("input, dialog") || !input.offsetParent) return;
  event.preventDefault();
  input.focus();
});

on("click", "[data-completion]", (button) => {
  input.focus();
  return write(button.dataset.completion);
});

on("keydown", "#line", (_, event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const midWord = list.firstChild && !input.value.endsWith(" "); // so Tab can still leave the bar
  if (step) {
    recalled = Math.min(said.length, Math.max(0, recalled + step));
    write(said[recalled] ?? "");
  } else if (event.key === "Tab" && !event.shiftKey && midWord) {
    write(list.firstChild.dataset.completion);
  } else {
    return;
  }
  event.preventDefault();
});

on("click", "#try", async () => input.value.trim() && openSheet(`<h2>Preview</h2>${await ask(input.value)}`));

on("submit", "#bar", async () => {
  const line = input.value;
  if (!line.trim()) return;
  await say({ line, speaker: speaker() || null });
  recalled = said.push(line);
  if (input.value === line) await write("");
});
