// The spell builder. What is allowed, what it costs and which pool is rolled all come from the server.

import { $, $$, on } from "../../dom.js";

const body = () => $("#spell").content;
const wordsOf = (text) => text.split(" ");
const titled = (text) => text.replace(/\b\w/g, (letter) => letter.toUpperCase()).replaceAll(" And ", " and ");
const changed = (spell) => spell.dispatchEvent(new Event("input", { bubbles: true }));
const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);
const intentCalled = (spell, label) => $$("[data-intent]", spell).find((each) => each.dataset.intent === label);

// Parts. A row holds a subject, such as "raise wits" or "fire and metal", and its level.

const subjectOf = (row) => $("[type=hidden]", row).value;
const rowsOf = (spell) => $$(".part", spell);
const textOf = (row) => `${subjectOf(row)} ${$(".stepper input", row).value}`;

/** The picker's buttons that a row is made of. */
function choicesOf(row, spell) {
  const subjects = subjectOf(row).replace(/^(yin|yang) /, "").split(" and ");
  return subjects.flatMap((subject) => $(`[data-subject="${subject}"]`, spell) ?? []);
}

function addPart(spell, subject, level = 1) {
  const row = $("[data-row]", spell).content.firstElementChild.cloneNode(true);
  $("[type=hidden]", row).value = subject;
  $(".stepper input", row).value = level;
  $(".spell-parts", spell).append(row);
}

function drawPart(row, spell) {
  const subject = subjectOf(row);
  const [first] = choicesOf(row, spell);
  const name = titled(subject);
  row.className = `part ${first.dataset.partOf}`;
  $("b", row).textContent = name;
  $("p small", row).textContent = first.closest(".traits") ? "by dots" : "at Magnitude";
  const [less, box, more, drop] = $$(".stepper > *, [data-drop]", row);
  [less.ariaLabel, box.ariaLabel, more.ariaLabel, drop.ariaLabel] = [`Less: ${name}`, name, `More: ${name}`, `Remove: ${name}`];
  less.disabled = box.value === "1";
  $(".shared", row).hidden = first.dataset.subject !== first.dataset.partOf;
  for (const button of $$("[data-share]", row)) {
    button.hidden = button.dataset.share === first.dataset.partOf;
    press(button, wordsOf(subject).includes(button.dataset.share));
  }
}

// The whole spell.

function drawChoices(spell, chosen, used) {
  for (const button of $$("[data-subject]", spell)) {
    const { partOf, cohorts } = button.dataset;
    const isCohort = used.length === 1 && wordsOf(cohorts).includes(used[0]) && !button.disabled;
    press(button, chosen.includes(button));
    button.classList.toggle("cohort", isCohort);
    const soul = button.dataset.subject === partOf ? "" : titled(partOf);
    const remark = $("small", button) ?? $("small", button.parentElement);
    remark.textContent = isCohort ? "Cohort" : button.disabled ? "not learnt" : button.contains(remark) ? soul : "";
  }
}

/** Closes the intents and the polarity that would not go with the parts so far. */
function drawIntents(spell, chosen) {
  const fits = (intent, polarity) => wordsOf(intent.dataset.polarities).includes(polarity);
  const inUse = chosen.map((button) => intentCalled(spell, button.closest("[data-picker]").dataset.picker));
  const radios = $$("[name=polarity]", spell);
  for (const radio of radios) radio.disabled = !radio.checked && !inUse.every((intent) => fits(intent, radio.value));
  for (const intent of $$("[data-intent]", spell)) {
    intent.disabled = !radios.some((radio) => !radio.disabled && fits(intent, radio.value));
    press(intent, intent.dataset.intent === spell.dataset.wish);
  }
  for (const picker of $$("[data-picker]", spell)) picker.hidden = picker.dataset.picker !== spell.dataset.wish;
}

/** Shows what belongs to the pool that is rolled. What the user has picked or ticked stays in sight. */
function drawPools(spell, used) {
  const eligible = wordsOf(spell.dataset.eligible ?? ""); // the rolled one first
  const picks = $$("[name=using]", spell);
  for (const radio of picks) radio.parentElement.hidden = radio.value && !radio.checked && !eligible.includes(radio.value);
  $(".tie", spell).hidden = picks[0].checked && eligible.length < 2;
  for (const section of $$("[data-fortunes]", spell)) {
    const element = section.dataset.fortunes;
    const ticks = $$("input", section);
    if (!used.includes(element)) for (const tick of ticks) tick.checked = tick.defaultChecked;
    const isTouched = ticks.some((tick) => tick.checked !== tick.defaultChecked);
    section.hidden = !isTouched && !(used.includes(element) && eligible[0] === element);
  }
}

function draw(spell) {
  const chosen = rowsOf(spell).flatMap((row) => choicesOf(row, spell));
  const used = [...new Set(chosen.map((button) => button.dataset.partOf))].sort();
  if (spell.dataset.used && spell.dataset.used !== used.join()) $("[name=using]", spell).checked = true; // a pick is for one tie
  spell.dataset.used = used.join();
  spell.classList.toggle("begun", used.length > 0);
  spell.classList.toggle("asking", !used.length && !intentCalled(spell, spell.dataset.wish));
  for (const row of rowsOf(spell)) drawPart(row, spell);
  for (const chip of $$("[data-fill]", spell)) press(chip, +chip.dataset.fill === +$("input", chip.closest(".level")).value);
  drawChoices(spell, chosen, used);
  drawIntents(spell, chosen);
  drawPools(spell, used);
}

/** Starts afresh from the cells of a plan. */
function load(spell, { parts = [], ticks = [], ...cells }) {
  spell.replaceChildren(body().cloneNode(true));
  delete spell.dataset.used;
  for (const part of parts) addPart(spell, ...part.split(/ (?=\S*$)/));
  for (const control of $$("[name]", spell)) {
    const value = cells[control.name]?.[0] ?? "";
    if (control.type === "radio") control.checked = control.value === value;
    else control.value = value;
    if (value) control.closest("details")?.setAttribute("open", "");
  }
  for (const tick of $$("[data-tick]", spell)) tick.checked ||= ticks.includes(tick.dataset.tick);
  const form = spell.closest("form");
  $(".commit .tally", form)?.remove();
  $(".commit", form).prepend($(".tally", spell));
  draw(spell);
}

const made = (tag, text, ...before) => {
  const element = document.createElement(tag);
  element.append(...before, text);
  return element;
};

/** Keeps the price in sight, above the buttons, while the receipt is further down. */
function tally(spell, form) {
  const fact = (field) => $$(`.preview [data-field="${field}"] b`, form).map((value) => value.textContent);
  const [strip, fault] = [$(".tally div", form), $(".preview > .problem:first-child", form)];
  const say = (text) => strip.replaceChildren(made("p", text));
  if (!rowsOf(spell).length) say("Tap what the spell works on.");
  else if (!$("[name=polarity]:checked", spell)) say("Choose Yin or Yang.");
  else if (fault) strip.replaceChildren(fault.cloneNode(true));
  else if (!fact("cost").length) say("Working it out…");
  else {
    const figures = [
      [fact("cost"), "Yugen"],
      [fact("needed"), "needed"],
      [fact("pool"), `dice at ${fact("difficulty")}`],
      [fact("chance"), "one roll"],
      [fact("ritual chance"), "ritual"],
    ];
    strip.replaceChildren(...figures.map(([[value = "…"], label]) => made("span", label, made("b", value)))); // the odds come later
    spell.dataset.eligible = [...fact("element"), ...fact("tie")].join(" ").toLowerCase();
    draw(spell);
  }
  const isWaiting = fact("cost").length && !fact("chance").length;
  if (!isWaiting) $("[data-advice]", form).hidden = !$(".preview [data-line]", form);
}

// Away from a table, the page's place in the history remembers the caster and the spell.

function cellsOf(form) {
  const cells = {};
  for (const [name, value] of new FormData(form)) cells[name] = [value];
  return cells;
}

function remember() {
  const [spell, setup] = [$(".spell"), $("form.setup")];
  const ticks = $$("[data-tick]:checked", spell).map((tick) => tick.dataset.tick);
  const cells = { ...cellsOf(spell.closest("form")), parts: rowsOf(spell).map(textOf), ticks };
  history.replaceState({ cells, wish: spell.dataset.wish, caster: cellsOf(setup) }, "");
  describeCaster(setup);
}

function describeCaster(setup) {
  const isOwn = $$("input", setup).some((box) => box.value !== box.defaultValue) || $("select", setup).value;
  const remark = $(".caster summary small");
  remark.dataset.sample ??= remark.textContent;
  remark.textContent = isOwn ? "With the figures that you entered." : remark.dataset.sample;
}

function recall(spell) {
  const setup = $("form.setup");
  if (!setup || !history.state) return null;
  for (const [name, [value]] of Object.entries(history.state.caster)) setup.elements[name].value = value;
  describeCaster(setup);
  spell.dataset.wish = history.state.wish ?? "";
  return history.state.cells;
}

on("opened", "form:has(.spell)", (form) => {
  const spell = $(".spell", form);
  load(spell, recall(spell) ?? JSON.parse(spell.dataset.cells));
  // Its title was that of one intent, and the user may go on to another.
  if (form.matches(".move") && intentCalled(spell, spell.dataset.wish)) $("h2", form).lastChild.textContent = " A new spell";
  new MutationObserver(() => tally(spell, form)).observe($(".preview", form), { childList: true });
});

on("input", ".spell", draw);
on("input", "form.setup, form.builder", remember);

// The table has changed under an open builder. If its Fortunes have too, the ticks start again from them.
let fortunes;
on("opened", "form:has(.spell)", () => (fortunes = $(".fortunes", body()).innerHTML));
on("drawn", "body", () => {
  const spell = $("#sheet .spell");
  if (!spell || spell.closest("form").dataset.speaker !== $("#moves .moves").dataset.who) return;
  const now = $(".fortunes", body()).innerHTML;
  if (now !== fortunes) $(".fortunes", spell).innerHTML = fortunes = now;
  draw(spell);
});

function edit(selector, change) {
  on("click", selector, (button) => {
    const spell = $(".spell", button.closest("form"));
    change(button, spell);
    changed(spell);
  });
}

edit("[data-intent]", (button, spell) => (spell.dataset.wish = button.dataset.intent));
edit("[data-drop]", (button) => button.closest(".part").remove());

edit("[data-subject]", (button, spell) => {
  const rows = rowsOf(spell).filter((row) => choicesOf(row, spell).includes(button));
  if (rows.length) return rows.forEach((row) => row.remove());
  const { polarities, usually } = intentCalled(spell, spell.dataset.wish).dataset;
  const now = $("[name=polarity]:checked", spell)?.value;
  if (!rowsOf(spell).length || !wordsOf(polarities).includes(now)) {
    for (const radio of $$("[name=polarity]", spell)) radio.checked = radio.value === usually;
  }
  addPart(spell, button.dataset.subject);
});

edit("[data-share]", ({ dataset: { share }, parentElement }) => {
  const subject = $("[type=hidden]", parentElement.closest(".part"));
  const without = subject.value.replace(` and ${share}`, "");
  subject.value = without === subject.value ? `${without} and ${share}` : without;
});

edit("button[data-cells]", (button, spell) => {
  spell.dataset.wish = "";
  load(spell, JSON.parse(button.dataset.cells));
  spell.scrollIntoView();
});

on("click", "[data-advice]", ({ form }) => $(".preview", form).scrollIntoView());

// In the builder, a smaller spell is not played: it takes the place of the parts.
document.addEventListener(
  "click",
  (event) => {
    const advice = event.target.closest("form:has(.spell) [data-line]");
    if (!advice) return;
    event.stopPropagation();
    const spell = $(".spell", advice.closest("form"));
    const kept = advice.dataset.line.replace(/^.*: plan \w+ /, "").split(", ");
    for (const row of rowsOf(spell)) {
      const place = kept.indexOf(textOf(row));
      if (place < 0) row.remove();
      else kept.splice(place, 1);
    }
    changed(spell);
    $(".spell-parts", spell).scrollIntoView({ block: "center" });
  },
  { capture: true },
);
