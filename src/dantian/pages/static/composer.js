// The composer: one post, of words and of the moves that were tapped.

import { $, $$, closeSheet, on } from "./dom.js";
import { draftOf, revise } from "./drafts.js";
import { openDraft, refreshMoves, speaker } from "./moves.js";
import { send } from "./outbox.js";
import { faceOf } from "./place.js";

const form = $("#composer");
const { words, voice } = form.elements;
const isGM = document.body.dataset.role === "gm";
const WHISPER = "whisper ";

/** Each way in which this speaker can be heard, with its label. The first is the usual one. */
function voicesOf(who) {
  const isOnForum = "plays" in document.body.dataset; // where nothing is private
  const hearers = isOnForum ? [] : $$("#stage .card").map((card) => card.dataset.character).filter((name) => name !== who);
  return new Map([
    ...(who ? [["story", "In character"]] : isGM ? [["story", "Narration"], ["chapter", "New chapter"]] : []),
    ["ooc", "Table talk"],
    ...(isGM ? [] : [[`${WHISPER}gm`, "Whisper to the GM"]]),
    ...hearers.map((name) => [WHISPER + name, `Whisper to ${name}`]),
  ]);
}

function fit() {
  words.style.height = "";
  if (words.value) words.style.height = `${words.scrollHeight + 2}px`;
}

function show() {
  if (form.hidden) return;
  const who = speaker();
  words.disabled = false;
  if (who && !isGM && draftOf("").words && !draftOf(who).words) {
    revise(who, draftOf("")); // written before the player had a character
    revise("", { words: "" });
  }
  const [draft, voices] = [draftOf(who), voicesOf(who)];
  // A whisper to someone who has left is refused. It must never turn into a post for all.
  if (draft.voice.startsWith(WHISPER) && !voices.has(draft.voice)) voices.set(draft.voice, `Whisper to ${draft.voice.slice(WHISPER.length)}`);
  if (String([...voices.keys()]) !== String([...voice.options].map((option) => option.value)) || form.dataset.who !== who) {
    voice.replaceChildren(...[...voices].map(([value, label]) => new Option(label, value)));
  }
  voice.value = voices.has(draft.voice) ? draft.voice : "ooc";
  Object.assign(form.dataset, { who, voice: voice.value.split(" ")[0] });
  const name = (voice.value !== "ooc" && who) || document.body.dataset.seat;
  if ($(".as", form).textContent !== name) $(".face", form).src = faceOf(name);
  $(".as", form).textContent = name;
  words.placeholder = voice.value === "story" ? (who ? `Write as ${who}…` : "Tell what happens…") : `${voices.get(voice.value)}…`;
  if (words.value !== draft.words) words.value = draft.words;
  $(".draft", form).hidden = !draft.moves;
  $(".draft code", form).textContent = draft.moves?.line ?? "";
  fit();
}

function commandsFor(who) {
  if (voice.value.startsWith(WHISPER)) return [{ verb: "whisper", to: voice.value.slice(WHISPER.length) }];
  return voice.value !== "story" ? [{ verb: voice.value }] : who ? [] : [{ verb: "narrate" }];
}

// Not :focus-within, which would move the buttons above it in the middle of a tap.
on("focusin", "#composer textarea", () => form.classList.add("in-use"));

on("input", "#composer", () => {
  revise(speaker(), { words: words.value, voice: voice.value });
  show();
});

on("submit", "#composer", () => {
  const [who, narration] = [speaker(), words.value.trim()];
  if (draftOf(who).moves && (voice.value === "story" || !narration)) return openDraft();
  if (!narration) return words.focus();
  return send({ speaker: who || null, commands: commandsFor(who), narration }, null, { who, talk: true });
});

on("keydown", "#composer textarea", (_, event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());

on("click", "[data-discard]", () => {
  revise(speaker(), { moves: null });
  show();
  refreshMoves();
});

on("played", "body", (_, { detail: { said, source } }) => {
  if (source?.who === undefined) return;
  const draft = draftOf(source.who);
  form.classList.toggle("in-use", document.activeElement === words);
  if (draft.words.trim() === said.narration) revise(source.who, { words: "", voice: draft.voice === "chapter" ? "story" : draft.voice });
  show();
});

for (const news of ["drawn", "drafted"]) on(news, "body", show);

on("submit", "form.edit", async (edit) => {
  await send({ commands: [{ verb: "edit", line: edit.dataset.number }], narration: edit.elements.words.value }, null, { talk: true });
  if (edit.isConnected) closeSheet();
});
