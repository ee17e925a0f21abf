// Reading a form as typed commands, and the small controls in it.

import { $, $$, on, problem } from "./dom.js";
import { turns } from "./net.js";

const counts = (control) => !["radio", "checkbox"].includes(control.type) || control.checked;
const parsed = (form, selector, key) => $$(selector, form).map((box) => JSON.parse(box.dataset[key]));

/** The form's own command, with those that its ticked or unticked boxes put before or after it. */
export function commandsOf(form) {
  const command = { verb: form.dataset.verb };
  const add = (name, value) => value.trim() && (command[name] ??= []).push(value);
  for (const control of $$("[name]", form)) {
    if (counts(control) && !control.closest("[data-join]")) add(control.name, control.value);
  }
  for (const group of $$("[data-join]", form)) {
    add(group.dataset.join, $$("input, select", group).filter(counts).map((c) => c.value).join(" "));
  }
  return [
    ...parsed(form, "[data-first]:checked", "first"),
    ...parsed(form, "[data-unless]:not(:checked)", "unless"),
    command,
    ...parsed(form, "[data-then]:checked", "then"),
  ];
}

export const speakerOf = (form) => $("[data-name]", form)?.value ?? (form.dataset.speaker || null);

/** Keeps a form's preview current. Each of `questions` gives HTML that replaces the one before. */
export function previewing(form, ...questions) {
  const output = $(".preview", form);
  const start = turns();
  let timer;
  async function refresh() {
    const current = start();
    output.setAttribute("aria-busy", "true");
    for (const [index, ask] of questions.entries()) {
      try {
        const html = await ask();
        if (!current()) return;
        output.innerHTML = html;
      } catch (error) {
        if (!current()) return;
        if (index === 0) output.replaceChildren();
        output.append(problem(error.message));
        break;
      }
    }
    output.removeAttribute("aria-busy");
  }
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 120);
  };
  form.addEventListener("input", soon);
  form.addEventListener("refresh", soon);
  refresh();
}

function write(control, value) {
  const box = $("input:not([type=radio], [type=range])", control.closest(".stepper, .span, .field"));
  box.value = value(box.value);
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

on("focusin", "[data-name]", (box) => box.select()); // typing replaces the suggested name
on("opened", "form", startFromNow);
on("change", "[data-now]", (radio) => startFromNow(radio.form));
on("click", "[data-step]", (button) => write(button, (now) => stepped(now, button.dataset.step)));
on("click", "[data-fill]", (button) => write(button, () => button.dataset.fill));
on("click", "[data-append]", (button) => write(button, (now) => `${now} ${button.dataset.append}`.trim()));
on("click", "[data-erase]", (button) => write(button, (now) => now.replace(/\s*\S+\s*$/, "")));
on("input", "[type=range][data-low]", (slider) => {
  // The ends are the server's exact figures. In between, any round one will do.
  const { low, high } = slider.dataset;
  const rough = Math.round(Number(low) + ((high - low) * slider.value) / slider.max);
  write(slider, () => (slider.value === slider.max || rough >= high ? high : rough <= low ? low : BigInt(rough)));
});
