// Reading a form as typed commands, and the small controls in it.

import { $, $$, focusIn, on, problem } from "./dom.js";
import { turns } from "./net.js";

const counts = (control) => !control.disabled && (control.checked || !["radio", "checkbox"].includes(control.type));
const parsed = (form, selector, key) => $$(selector, form).map((box) => JSON.parse(box.dataset[key]));

function ownCommand(form) {
  const command = { verb: form.dataset.verb };
  const add = (name, value) => value.trim() && (command[name] ??= []).push(value);
  for (const control of $$("[name]", form)) {
    if (counts(control) && !control.closest("[data-join], [data-aside]")) add(control.name, control.value);
  }
  for (const group of $$("[data-join]", form)) {
    add(group.dataset.join, $$("input, select", group).filter(counts).map((c) => c.value).join(" "));
  }
  return command;
}

/** The form's own command, with those that its ticked or unticked boxes put before or after it. */
export function commandsOf(form) {
  if (!form.dataset.verb) return [];
  return [
    ...parsed(form, "[data-first]:checked", "first"),
    ...parsed(form, "[data-unless]:not(:checked)", "unless"),
    ownCommand(form),
    ...parsed(form, "[data-then]:checked", "then"),
  ];
}

export const speakerOf = (form) => $("[data-name]", form)?.value ?? (form.dataset.speaker || null);

/** What the user must still do before the form is a line, as a sentence. */
export function missingIn(form) {
  const command = ownCommand(form);
  const names = JSON.parse(form.dataset.needs ?? "[]").filter((name) => !command[name]);
  if ($("[data-name]", form)?.value.trim() === "") names.unshift("name");
  if (names.length) return `Still to choose: ${new Intl.ListFormat("en").format(names.map((name) => (name === "to" ? "what it becomes" : `the ${name}`)))}.`;
  const present = $("[data-now]:checked", form)?.dataset.now;
  if (present !== undefined && present === $(".stepper input", form).value) return "That is its value now. Give it another.";
  const name = command.name?.[0].trim().toLowerCase();
  const taken = JSON.parse(form.dataset.taken ?? "[]").find((each) => each.toLowerCase() === name);
  return taken ? `The Library has ${taken} already. Edit it from its card, or choose another name.` : "";
}

/**
 * Keeps a form's preview current. Each of `questions` gives HTML that replaces the one before, or null to stop.
 * Gives a function that refreshes it at once, and waits for the first answer.
 */
export function previewing(form, ...questions) {
  const output = $(".preview", form);
  const start = turns();
  let timer, latest;

  async function show([ask, ...later], current, isFirst) {
    let html = null;
    try {
      html = await ask(current);
    } catch (error) {
      if (current()) output[isFirst ? "replaceChildren" : "append"](problem(error.message));
    }
    if (!current()) return;
    if (html !== null) output.innerHTML = html;
    if (html !== null && later.length) show(later, current, false);
    else output.setAttribute("aria-busy", timer !== null);
  }

  async function refresh() {
    clearTimeout(timer);
    timer = null;
    const current = start();
    const missing = missingIn(form);
    output.setAttribute("aria-busy", !missing);
    if (missing) output.replaceChildren(Object.assign(document.createElement("p"), { className: "hint", textContent: missing }));
    latest = missing ? null : show(questions, current, true);
    for (let awaited; awaited !== latest; ) await (awaited = latest); // a later refresh may take over
  }

  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 120);
    output.setAttribute("aria-busy", true);
  };
  form.addEventListener("input", soon);
  form.addEventListener("refresh", soon);
  refresh();
  return refresh;
}

function write(control, value) {
  const box = $("input:not([type=radio], [type=range])", control.closest(".stepper, .span, .field"));
  box.value = value(box.value, box);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A whole number moves by one and a percentage by five. Anything else, such as 2k, is left as typed. */
function stepped(text, step) {
  const [whole, digits, unit] = text.replaceAll(",", "").trim().match(/^(\d*)(%?)$/) ?? [];
  if (whole === undefined) return text;
  const next = BigInt(digits) + BigInt(step) * (unit ? 5n : 1n);
  return `${next < 0n ? 0n : next}${unit}`;
}

function startFromNow(form) {
  const picked = $("[data-now]:checked", form);
  if (!picked) return;
  for (const words of $$("[data-words]", form)) words.hidden = words.dataset.words !== picked.value;
  write($(".stepper", form), () => picked.dataset.now);
}

/** Sets a slider by its box. What is not a plain figure, such as 20%, has no place on it. */
function follow(slider) {
  const { low, high } = slider.dataset;
  const figure = Number($("input", slider.parentElement).value.replaceAll(",", "").trim() || NaN);
  slider.classList.toggle("unset", Number.isNaN(figure));
  slider.value = Number.isNaN(figure) || low === high ? slider.max : (slider.max * (figure - low)) / (high - low);
}

// A fold opens for good, so nothing out of sight is ever part of the line.
on("click", "form details > summary", (summary) => setTimeout(() => summary.offsetParent || focusIn(summary.parentElement)));
on("opened", "form", (form) => $$("[type=range][data-low]", form).forEach(follow));
on("input", ".span input:first-child", (box) => document.activeElement === box.nextElementSibling || follow(box.nextElementSibling));
on("opened", "form", startFromNow);
on("change", "[data-now]", (radio) => startFromNow(radio.form));
on("click", "[data-step]", (button) => write(button, (now, box) => stepped(now || (box.dataset.usual ?? ""), button.dataset.step)));
on("click", "[data-fill]", (button) => write(button, () => button.dataset.fill));
on("click", "[data-append]", (button) => write(button, (now) => `${now} ${button.dataset.append}`.trim()));
on("click", "[data-erase]", (button) => write(button, (now) => now.replace(/\s*\S+\s*$/, "")));
on("input", "[type=range][data-low]", (slider) => {
  // The ends are the server's exact figures. In between, any round one will do.
  const { low, high } = slider.dataset;
  slider.classList.remove("unset");
  const rough = Math.round(Number(low) + ((high - low) * slider.value) / slider.max);
  write(slider, () => (slider.value === slider.max || rough >= high ? high : rough <= low ? low : BigInt(rough)));
});
