// The moves panel: pick an option, and commit it or add it to the post that is being drafted.

import { Move, moveIn, preview } from "./confirm.js";
import { $, $$, closeSheet, emit, on, openSheet, problem, redraw, toast } from "./dom.js";
import { draftOf, isBegun, proseOf, revise } from "./drafts.js";
import { commandsOf, speakerOf } from "./forms.js";
import { call, fetchText, turns } from "./net.js";
import { isWaiting, seen, send } from "./outbox.js";
import { keep, kept, parts } from "./place.js";
import { pushedMoves } from "./stream.js";

const panel = $("#moves");
const narrow = matchMedia("(max-width: 999.9px)");
const start = turns();
const own = document.body.dataset.plays || null; // on a forum, the others are played elsewhere
let pinned = kept("pinned") ?? own; // whose moves the user asked to see
let drawnAt = 0;

export const speaker = () => $(".moves", panel)?.dataset.who ?? kept("speaker") ?? "";
export const ask = async (line, who = speaker()) => (await preview({ line, speaker: who || null })).html;

const pin = (who) => keep("pinned", (pinned = who ?? own));

/** Puts the speaker's card, and what they owe or wait for, ahead of the others. */
export function spotlight() {
  for (const card of $$(".card")) card.classList.toggle("speaking", card.dataset.character === speaker());
  const owed = $$("#prompts p").find(({ dataset }) => dataset.character === ($(".moves", panel)?.dataset.awaits ?? speaker()));
  if (owed?.previousElementSibling) $("#prompts").prepend(owed);
}

function draw(answer) {
  drawnAt = answer.version;
  if (answer.who !== speaker()) $("#play").scrollTo(0, 0);
  keep("speaker", answer.who);
  redraw(panel, answer.html);
  panel.removeAttribute("aria-busy");
  for (const { dataset, style } of own ? $$(".speakers button", panel) : []) {
    if (dataset.speaker ? dataset.speaker !== own : document.body.dataset.opened === "false") style.display = "none";
  }
  spotlight();
  const chosen = $('.speakers [aria-pressed="true"]');
  chosen?.parentElement.scrollTo(chosen.offsetLeft - 60, chosen.offsetTop - 40);
  const yours = $(".moves", panel).dataset.owes === "true";
  if (yours && !document.body.classList.contains("yours")) $("#play").scrollTo(0, 0);
  document.body.classList.toggle("yours", yours);
  document.title = (yours ? "● " : "") + document.title.replace("● ", "");
  for (const box of $$("[data-auto-ask]", panel)) {
    ask(box.dataset.autoAsk).then((html) => (box.innerHTML = html), () => box.remove());
  }
  emit("drawn");
}

/**
 * Asks until it is answered, or a later call takes over. Until then the panel shows that it is behind.
 * It follows whoever owes a move, but never leaves someone whose post is begun.
 */
export async function refreshMoves() {
  const current = start();
  const who = pinned ?? speaker();
  const { moves } = draftOf(who);
  const follow = pinned === null && !isBegun(who);
  const folds = narrow.matches && $("#all-moves")?.ariaExpanded === "false";
  panel.setAttribute("aria-busy", "true");
  if (isWaiting()) return; // the outcome asks again
  try {
    const query = new URLSearchParams({ who, after: moves?.line ?? "", follow, folds });
    const pushed = await pushedMoves({ who: moves ? null : who, follow, folds }, seen());
    if (!current()) return;
    const answer = pushed ?? (await call("GET", `${parts}/moves?${query}`, undefined, { again: current }));
    if (!current()) return;
    if (answer.who === who) return draw(answer);
    if (!(follow && isBegun(who))) {
      if (!draftOf(answer.who).moves) return draw(answer);
      pin(answer.who);
    }
  } catch (error) {
    if (!current() || isWaiting()) return;
    if (!moves || ![403, 422].includes(error.status)) return toast(error.message);
    toast(`The table has changed, so "${moves.line}" was dropped unsent. ${error.message}`);
    revise(who, { moves: null });
  }
  await refreshMoves();
}

/** A character's move, or one that the GM took from the panel, is part of that speaker's post. */
function openForm(content, { fromPanel = false, prepare } = {}) {
  const form = $("form", openSheet(content));
  prepare?.(form);
  form.dispatchEvent(new Event("opened", { bubbles: true }));
  const who = form.dataset.speaker || (fromPanel ? "" : undefined);
  const { moves } = draftOf(who);
  const said = () => ({ speaker: speakerOf(form), commands: [...(moves?.commands ?? []), ...commandsOf(form)] });
  new Move(form, said, moves?.version ?? (fromPanel ? drawnAt : seen()), { who }, proseOf(who));
}

export const openDraft = () => openForm($("#post"), { prepare: (form) => (form.dataset.speaker = speaker()) });

/** Shows what a whole line would do, with a button that does it. */
export function openLine(line, who, source, template = $("#whole-line"), prose = "") {
  const form = $("form", openSheet(template));
  $("code", form)?.append(line);
  new Move(form, () => ({ line, speaker: who || null }), seen(), source, prose);
}

on("click", "[data-option]", (button) => openForm(button.nextElementSibling, { fromPanel: panel.contains(button) }));
on("click", "[data-line]", ({ dataset: { line } }) => {
  const who = speaker();
  const isTheirs = who && [who, `"${who}"`].some((name) => line.startsWith(`${name}:`)); // as a hint's is
  return isTheirs ? openLine(line, who, { who }, undefined, proseOf(who)) : openLine(line, who);
});
on("click", "[data-undo]", () => openLine("undo", "", {}, $("#undo")));
on("click", "[data-do]", (button) => send({ commands: [JSON.parse(button.dataset.do)] }, seen()).then(closeSheet));

on("click", "[data-form]", async ({ dataset: { form, who = "", edit = "" } }) =>
  openForm(await fetchText(`${parts}/form?${new URLSearchParams({ verb: form, who, edit })}`)),
);

// A piece on the table, such as a Set of dice, opens the first move that can use it.
on("click", "[data-pick]", ({ dataset: { pick, value } }) => {
  const choice = `[name="${CSS.escape(pick)}"][value="${CSS.escape(value)}"]`;
  const template = $$("template", panel).find((each) => $(choice, each.content));
  if (template) openForm(template, { fromPanel: true, prepare: (form) => ($(choice, form).checked = true) });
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
  revise(who, { moves: { commands, line: agreed.ruling.line, version: agreed.version } });
  closeSheet();
  emit("drafted");
  $("#play").scrollTo(0, 0);
  refreshMoves();
});

on("click", ".speakers button", (button) => {
  pin(button.dataset.speaker);
  refreshMoves();
});

// On a phone the moves take just the room of what is owed, until they are all asked for.
on("click", "#all-moves", (button) => {
  button.ariaExpanded = String(button.ariaExpanded === "false");
  refreshMoves();
});
narrow.addEventListener("change", refreshMoves);

on("played", "body", (_, { detail: { source, number } }) => {
  $("#all-moves")?.setAttribute("aria-expanded", false);
  if (number !== null && !source?.talk) {
    if (source?.who) revise(source.who, { moves: null });
    pin(null);
    $("#play").scrollTo(0, 0);
  }
  queueMicrotask(refreshMoves); // once the composer has let go of the words that were sent
});
on("refused", "body", refreshMoves);
