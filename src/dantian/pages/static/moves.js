// The moves panel: pick an option, and commit it or add it to a draft of a longer line.

import { Move, moveIn, preview } from "./confirm.js";
import { $, $$, closeSheet, emit, on, openSheet, problem, redraw, toast } from "./dom.js";
import { commandsOf, speakerOf } from "./forms.js";
import { call, fetchText, turns } from "./net.js";
import { isWaiting, seen, send } from "./outbox.js";
import { keep, kept, parts } from "./place.js";

const panel = $("#moves");
const start = turns();
/** By speaker: the commands so far, their line, and the version at which it was previewed. */
const drafts = new Map(kept("drafts"));
let pinned = kept("pinned"); // whose moves the user asked to see
let drawnAt = 0;

export const speaker = () => $(".moves", panel)?.dataset.who ?? "";
export const ask = async (line, who = speaker()) => (await preview({ line, speaker: who || null })).html;

function remember() {
  keep("drafts", [...drafts]);
  keep("pinned", pinned);
}

/** Puts the speaker's card, and what they owe, ahead of the others. */
export function spotlight() {
  const theirs = ({ dataset }) => dataset.character === speaker();
  for (const card of $$(".card")) card.classList.toggle("speaking", theirs(card));
  const owed = $$("#prompts p").find(theirs);
  if (owed?.previousElementSibling) $("#prompts").prepend(owed);
}

function draw(answer) {
  drawnAt = answer.version;
  redraw(panel, answer.html);
  panel.removeAttribute("aria-busy");
  spotlight();
  const chosen = $('.speakers [aria-pressed="true"]');
  chosen?.parentElement.scrollTo(chosen.offsetLeft - 60, chosen.offsetTop - 40);
  const yours = $(".moves", panel).dataset.owes === "true";
  document.body.classList.toggle("yours", yours);
  document.title = (yours ? "● " : "") + document.title.replace("● ", "");
  for (const box of $$("[data-auto-ask]", panel)) {
    ask(box.dataset.autoAsk).then((html) => (box.innerHTML = html), () => box.remove());
  }
  emit("drawn");
}

/** Asks until it is answered, or a later call takes over. Until then the panel shows that it is behind. */
export async function refreshMoves() {
  const current = start();
  const who = pinned ?? speaker();
  const draft = drafts.get(who);
  panel.setAttribute("aria-busy", "true");
  if (isWaiting()) return; // the outcome asks again
  try {
    const query = new URLSearchParams({ who, after: draft?.line ?? "", follow: pinned === null && !draft });
    const answer = await call("GET", `${parts}/moves?${query}`, undefined, { again: current });
    if (!current()) return;
    if (answer.who === who || !drafts.has(answer.who)) return draw(answer);
    pinned = answer.who;
  } catch (error) {
    if (!current() || isWaiting()) return;
    if (!draft || ![403, 422].includes(error.status)) return toast(error.message);
    toast(`The table has changed, so "${draft.line}" was dropped unsent. ${error.message}`);
    drafts.delete(who);
    pinned = null;
  }
  remember();
  await refreshMoves();
}

function openForm(content, { version = seen(), prepare } = {}) {
  const form = $("form", openSheet(content));
  const who = form.dataset.speaker;
  const draft = drafts.get(who);
  prepare?.(form);
  form.dispatchEvent(new Event("opened", { bubbles: true }));
  const said = () => ({ speaker: speakerOf(form), commands: [...(draft?.commands ?? []), ...commandsOf(form)] });
  new Move(form, said, draft?.version ?? version, { draft: draft && who });
}

/** Shows what a whole line would do, with a button that does it. */
export function openLine(line, who, source, template = $("#whole-line")) {
  const form = $("form", openSheet(template));
  $("code", form)?.append(line);
  new Move(form, () => ({ line, speaker: who || null }), seen(), source);
}

on("click", "[data-option]", (button) => openForm(button.nextElementSibling, panel.contains(button) ? { version: drawnAt } : {}));
on("click", "[data-line]", (button) => openLine(button.dataset.line, speaker()));
on("click", "[data-undo]", () => openLine("undo", "", {}, $("#undo")));
on("click", "[data-do]", (button) => send({ commands: [JSON.parse(button.dataset.do)] }, seen()).then(closeSheet));

on("click", "[data-form]", async ({ dataset: { form, who = "", edit = "" } }) =>
  openForm(await fetchText(`${parts}/form?${new URLSearchParams({ verb: form, who, edit })}`)),
);

// A piece on the table, such as a Set of dice, opens the first move that can use it.
on("click", "[data-pick]", ({ dataset: { pick, value } }) => {
  const choice = `[name="${CSS.escape(pick)}"][value="${CSS.escape(value)}"]`;
  const template = $$("template", panel).find((each) => $(choice, each.content));
  if (template) openForm(template, { version: drawnAt, prepare: (form) => ($(choice, form).checked = true) });
  else toast("No move can use that just now.");
});

on("click", "[data-closed]", (button) => {
  const body = openSheet("<h2></h2>");
  $("h2", body).textContent = `Why not ${$("b", button).textContent}?`;
  const reason = body.appendChild(problem(button.dataset.closed));
  return ask(`why ${button.dataset.rule}`).then((html) => reason.isConnected && reason.insertAdjacentHTML("afterend", html));
});

on("click", "[data-more]", async ({ form }) => {
  const agreed = await moveIn(form).agreed();
  if (!agreed) return;
  const { speaker: who, commands } = JSON.parse(agreed.asked);
  drafts.set((pinned = who), { commands, line: agreed.ruling.line, version: agreed.version });
  remember();
  closeSheet();
  refreshMoves();
});

on("click", "[data-discard]", () => {
  drafts.delete(speaker());
  pinned = null;
  remember();
  refreshMoves();
});

on("click", ".speakers button", (button) => {
  pinned = button.dataset.speaker;
  remember();
  refreshMoves();
});

on("played", "body", (_, { detail: { source, number } }) => {
  drafts.delete(source?.draft);
  if (number !== null) {
    if (!drafts.has(pinned)) pinned = null;
    for (const scroller of $$(".arena, #play")) scroller.scrollTo(0, 0);
  }
  remember();
  refreshMoves();
});
on("refused", "body", refreshMoves);
