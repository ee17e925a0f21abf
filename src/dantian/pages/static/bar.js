// The command bar: whom it speaks for, completion, history and preview.

import { $, on } from "./dom.js";
import { openLine, speaker } from "./moves.js";
import { call, turns } from "./net.js";
import { seen, send } from "./outbox.js";
import { api, keep, kept } from "./place.js";

const input = $("#line");
const list = $("#completions");
const start = turns();
const history = [];
let recalled = 0;
let unfinished = ""; // what was being typed before Up
let who = "";

/** An empty bar follows the moves. Once a line is begun, only the user changes its speaker. */
function speakFor(name) {
  who = name;
  $("#speaker").textContent = who || (document.body.dataset.role === "gm" ? "GM" : "");
  keep("bar", { text: input.value, who });
}

async function complete() {
  const current = start();
  const text = input.value;
  speakFor(text ? who : speaker());
  const query = new URLSearchParams({ text, speaker: who });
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

function recall(step) {
  if (recalled === history.length) unfinished = input.value;
  recalled = Math.min(history.length, Math.max(0, recalled + step));
  write(history[recalled] ?? unfinished);
}

function reveal(shown) {
  $("#type").setAttribute("aria-expanded", shown);
  if (shown) input.focus();
}

on("input", "#line", () => {
  recalled = history.length;
  return complete();
});
on("drawn", "body", () => input.value || speakFor(speaker()));
on("click", ".speakers button", (button) => speakFor(button.dataset.speaker));
on("click", "#type", (button) => reveal(button.getAttribute("aria-expanded") === "false"));

on("keydown", "body", (_, event) => {
  if (event.key !== "/" || event.target.closest("input, textarea, dialog")) return;
  event.preventDefault();
  reveal(true);
});

on("click", "[data-completion]", (button) => {
  input.focus();
  return write(button.dataset.completion);
});

on("keydown", "#line", (_, event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const midWord = list.firstChild && !input.value.endsWith(" "); // so Tab can still leave the bar
  if (step) recall(step);
  else if (event.key === "Tab" && !event.shiftKey && midWord) write(list.firstChild.dataset.completion);
  else return;
  event.preventDefault();
});

on("click", "#try", () => input.value.trim() && openLine(input.value, who, { typed: true }));
on("submit", "#bar", () => input.value.trim() && send({ line: input.value, speaker: who || null }, seen(), { typed: true }));

on("played", "body", (_, { detail: { said, source } }) => {
  if (!source?.typed) return;
  recalled = history.push(said.line);
  if (input.value === said.line) write("");
});

const before = kept("bar");
input.value = before?.text ?? "";
speakFor(before?.who ?? "");
if (input.value) $("#type").setAttribute("aria-expanded", true);
