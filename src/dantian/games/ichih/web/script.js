// The five-element wheel. Which elements are Cohorts comes from the server.

import { $, $$, on } from "/static/dom.js";

function addPart(spell, subject, level = 1) {
  const templates = $$("[data-part-of]", spell);
  const offers = (template) => $$("option", template.content).some((option) => option.value === subject);
  const part = (templates.find(offers) ?? templates[0]).content.cloneNode(true);
  if (!templates.some(offers)) $("select", part).replaceChildren(new Option(subject));
  $("select", part).value = subject;
  $("input", part).value = level;
  $(".spell-parts", spell).append(part);
}

function light(spell) {
  const buttons = $$("[data-element]", spell);
  const parts = $$(".part", spell);
  const isIn = ({ dataset: { element } }) =>
    parts.some((part) => part.matches(`.${element}`) || $("select", part).value.includes(` and ${element}`));
  const used = buttons.filter(isIn);
  for (const button of buttons) {
    const { element } = button.dataset;
    const cohort = used.length === 1 && used[0].dataset.cohorts.includes(element);
    button.dataset.lit = used.includes(button) ? "used" : cohort ? "cohort" : "";
    $("small", button).textContent = used.includes(button) ? "in use" : cohort ? "Cohort" : "";
    $(`[data-fortunes="${element}"]`, spell).hidden = !used.includes(button);
  }
}

const changed = (spell) => spell.dispatchEvent(new Event("input", { bubbles: true }));

function prepare(form) {
  const spell = $(".spell", form);
  if (!spell || $(".part", spell)) return;
  for (const part of JSON.parse(spell.dataset.parts)) addPart(spell, ...part.split(/ (?=\d+$)/));
  light(spell);
}

on("opened", "form", prepare);
on("input", ".spell", light);

on("click", "[data-element]", (button) => {
  const spell = button.closest(".spell");
  addPart(spell, button.dataset.element);
  $(".part:last-child", spell).scrollIntoView({ block: "nearest" });
  changed(spell);
});

on("click", "[data-drop]", (button) => {
  const spell = button.closest(".spell");
  button.closest(".part").remove();
  changed(spell);
});
