// The unsent post of each speaker: the moves that were tapped, and the words that were written.

import { keep, kept } from "./place.js";

/** `moves` holds the commands so far, their line, and the version at which it was previewed. */
const BLANK = { moves: null, words: "", voice: "story" };
const drafts = new Map(kept("drafts") ?? kept("words", localStorage));

export const draftOf = (who) => ({ ...BLANK, ...drafts.get(who) });
export const isBegun = (who) => Boolean(draftOf(who).moves || draftOf(who).words);

/** The words that go with a move. Those of a whisper or of table talk never do. */
export const proseOf = (who) => (draftOf(who).voice === "story" ? draftOf(who).words.trim() : "");

export function revise(who, changes) {
  drafts.set(who, { ...draftOf(who), ...changes });
  keep("drafts", [...drafts]);
  // Words outlast the tab, which a phone may close. Moves do not: their outbox is the tab's, so they could be played twice.
  keep("words", [...drafts].filter(([, draft]) => draft.words).map(([name, draft]) => [name, { ...draft, moves: null }]), localStorage);
}
