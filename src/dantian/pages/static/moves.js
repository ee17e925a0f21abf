// The moves panel: pick an option, see its preview, and commit it or add it to a longer line.

import { $, $$, closeSheet, on, openSheet, problem, redraw, toast } from "./dom.js";
import { commandsOf, previewing, speakerOf } from "./forms.js";
import { call, fetchText, newId, turns } from "./net.js";
import { api, parts } from "./place.js";

const panel = $("#moves");
const start = turns();
const EMPTY = { commands: [], line: "" };
let draft = EMPTY;
let pinned = null; // whose moves the user asked to see

export const speaker = () => $(".moves", panel)?.dataset.who ?? "";

/** Puts the speaker's card, and what they owe, ahead of the others. */
export function spotlight() {
  const theirs = ({ dataset }) => dataset.character === speaker();
  for (const card of $$(".card")) card.classList.toggle("speaking", theirs(card));
  const owed = $$("#prompts p").find(theirs);
  if (owed?.previousElementSibling) $("#prompts").prepend(owed);
}

export async function refreshMoves() {
  const current = start();
  const who = pinned ?? speaker();
  const query = new URLSearchParams({ who, after: draft.line, follow: pinned === null && !draft.line });
  panel.setAttribute("aria-busy", "true");
  let html;
  try {
    html = await fetchText(`${parts}/moves?${query}`);
  } catch (error) {
    if (!draft.line || error.status !== 422) throw error;
    draft = EMPTY;
    toast(`The table has changed, so your unsent line was dropped. ${error.message}`);
    return refreshMoves();
  }
  if (!current()) return;
  redraw(panel, html);
  panel.removeAttribute("aria-busy");
  spotlight();
  const chosen = $('.speakers [aria-pressed="true"]');
  chosen?.parentElement.scrollTo(chosen.offsetLeft - 60, chosen.offsetTop - 40);
  const yours = $(".moves", panel).dataset.owes === "true";
  document.body.classList.toggle("yours", yours);
  document.title = (yours ? "● " : "") + document.title.replace("● ", "");
  for (const box of $$("[data-auto-ask]", panel)) {
    ask(box.dataset.autoAsk).then((answer) => (box.innerHTML = answer), () => box.remove());
  }
}

export async function ask(line) {
  return (await call("POST", `${api}/previews?html=true`, { line, speaker: speaker() || null })).html;
}

let last = {};
/** Says something for good. If no answer comes, the same words again keep their request id. */
export async function say(said) {
  const words = JSON.stringify(said);
  if (last.words !== words) last = { words, id: newId() };
  const answer = await call("POST", `${api}/lines?html=true`, { ...said, request_id: last.id });
  last = {};
  if (answer.ruling.number === null) {
    if (answer.ruling.text) openSheet(answer.html);
    return;
  }
  closeSheet();
  [draft, pinned] = [EMPTY, null];
  for (const scroller of $$(".arena, #play")) scroller.scrollTo(0, 0);
  refreshMoves().catch((error) => toast(error.message));
}

function saidIn(form) {
  const who = speakerOf(form);
  return { speaker: who, commands: [...(who === speaker() ? draft.commands : []), ...commandsOf(form)] };
}

function openForm(content, prepare) {
  const form = $("form", openSheet(content));
  prepare?.(form);
  form.dispatchEvent(new Event("opened", { bubbles: true }));
  const question = (odds) => async () => (await call("POST", `${api}/previews?html=true&odds=${odds}`, saidIn(form))).html;
  previewing(form, question(false), question(true));
}

on("click", "[data-option]", (button) => openForm(button.nextElementSibling));

on("click", "[data-form]", async ({ dataset: { form, who = "", edit = "" } }) =>
  openForm(await fetchText(`${parts}/form?${new URLSearchParams({ verb: form, who, edit })}`)),
);

// A piece on the table, such as a Set of dice, opens the first move that can use it.
on("click", "[data-pick]", ({ dataset: { pick, value } }) => {
  const choice = `[name="${CSS.escape(pick)}"][value="${CSS.escape(value)}"]`;
  const template = $$("template", panel).find((each) => $(choice, each.content));
  if (template) openForm(template, (form) => ($(choice, form).checked = true));
  else toast("No move can use that just now.");
});

on("click", "[data-closed]", (button) => {
  const body = openSheet("<h2></h2>");
  $("h2", body).textContent = `Why not ${$("b", button).textContent}?`;
  body.append(problem(button.dataset.closed));
  return ask(`why ${button.dataset.rule}`).then((html) => body.insertAdjacentHTML("beforeend", html));
});

on("submit", "form.move", (form) =>
  say(saidIn(form)).catch((error) => {
    $(".preview", form).replaceChildren(problem(error.message));
    $(".preview", form).scrollIntoView({ block: "center" });
  }),
);

on("click", "[data-more]", async (button) => {
  const said = saidIn(button.form);
  const { ruling } = await call("POST", `${api}/previews?odds=false`, said);
  draft = { commands: said.commands, line: ruling.line };
  await refreshMoves();
  closeSheet();
});

on("click", "[data-send]", () => say({ speaker: speaker(), commands: draft.commands }));

on("click", "[data-discard]", () => {
  draft = EMPTY;
  return refreshMoves();
});

on("click", ".speakers button", (button) => {
  [draft, pinned] = [EMPTY, button.dataset.speaker];
  return refreshMoves();
});

on("click", "[data-do]", (button) => say({ commands: [JSON.parse(button.dataset.do)] }));
