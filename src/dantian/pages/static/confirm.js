// The form of a move. It sends only what it has previewed, against the version that was previewed.

import { $, $$, closeSheet, on, problem, toast } from "./dom.js";
import { missingIn, previewing } from "./forms.js";
import { call } from "./net.js";
import { send } from "./outbox.js";
import { api } from "./place.js";

export const preview = (said, query) =>
  call("POST", `${api}/previews?${new URLSearchParams({ html: true, ...query })}`, said, { repeatable: true });

const moves = new WeakMap();
export const moveIn = (form) => moves.get(form);

export class Move {
  #form;
  #sending = false;
  /** The preview on show: its version, what was asked, and the ruling, or null if it was refused. */
  #shown;

  /** `said` reads the form, and `version` is that of the table from which the user chose the move. */
  constructor(form, said, version, source, prose = "") {
    Object.assign(this, { said, source, prose });
    $(".words", form).hidden = !prose;
    $(".words q", form).textContent = prose;
    this.#form = form;
    this.#shown = { version, asked: null, ruling: null };
    moves.set(form, this);
    this.#mark();
    form.addEventListener("input", () => this.#mark());
    this.refresh = previewing(form, (current) => this.#preview(current), () => this.#odds());
  }

  get #notice() {
    return $(".changed", this.#form);
  }

  get #ready() {
    return this.#shown.ruling !== null && this.#notice.hidden && !missingIn(this.#form);
  }

  #mark() {
    for (const button of $$(".commit .primary, [data-more]", this.#form)) button.ariaDisabled = String(!this.#ready);
  }

  async #preview(current) {
    if (this.#sending) return null; // the table may hold this very move by now
    const [asked, before] = [JSON.stringify(this.said()), this.#shown];
    try {
      const { version, ruling, html, meanwhile } = await preview(this.said(), { odds: false, since: before.version });
      if (!current()) return null;
      const differs = before.ruling && asked === before.asked && ruling.text !== before.ruling.text;
      if (meanwhile || differs) this.#notice.hidden = false;
      if (meanwhile) $("div", this.#notice).innerHTML = meanwhile;
      this.#shown = { version, asked, ruling };
      return html;
    } catch (error) {
      if (current()) this.#shown = { ...before, asked, ruling: null };
      throw error;
    } finally {
      this.#mark();
    }
  }

  async #odds() {
    const { version, html } = await preview(this.said());
    return version === this.#shown.version ? html : null;
  }

  acknowledge() {
    this.#notice.hidden = true;
    this.#mark();
    $(".commit .primary", this.#form).focus();
  }

  /** The preview that the user agrees to, or null if there is something for them to read first. */
  async agreed({ recheck = false } = {}) {
    const wasReady = this.#ready;
    if (recheck || !wasReady || this.#shown.asked !== JSON.stringify(this.said())) await this.refresh();
    if (wasReady && this.#ready && this.#form.isConnected && this.#shown.asked === JSON.stringify(this.said())) return this.#shown;
    (this.#notice.hidden ? $(".preview", this.#form) : this.#notice).scrollIntoView({ block: "center" });
    return null;
  }

  /** If another's line gets in first and makes no difference to this one, it goes again unasked. */
  async commit() {
    for (let agreed = await this.agreed(); agreed; agreed = await this.agreed({ recheck: true })) {
      this.#sending = true;
      try {
        const narration = $(".words :checked", this.#form) ? this.prose : "";
        await send({ ...JSON.parse(agreed.asked), narration }, agreed.version, this.source);
        return this.#form.isConnected && closeSheet();
      } catch (error) {
        if (!this.#form.isConnected) return toast(`Your move was not played. ${error.message}`);
        if (error.kind !== "stale") return this.#refuse(error);
      } finally {
        this.#sending = false;
      }
    }
  }

  #refuse(error) {
    const output = $(".preview", this.#form);
    output.replaceChildren(problem(error.message));
    output.scrollIntoView({ block: "center" });
  }
}

on("submit", "form.move", (form) => moveIn(form).commit());
on("click", ".changed button", (button) => moveIn(button.form).acknowledge());
for (const news of ["drawn", "reconnected"]) on(news, "body", () => $("#sheet form.move")?.dispatchEvent(new Event("refresh")));
