// Small tools for every page: delegated events, the dialog, toasts and copying.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

const dialog = $("#sheet");

/** Handles an event on present and future elements. A second tap waits for the first to end. */
export function on(type, selector, handler) {
  const acts = type === "click" || type === "submit";
  document.addEventListener(type, async (event) => {
    const element = event.target.closest?.(selector);
    if (!element) return;
    if (type === "submit") event.preventDefault();
    if (acts && element.classList.contains("busy")) return;
    try {
      const outcome = handler(element, event);
      if (acts && outcome instanceof Promise) element.classList.add("busy");
      await outcome;
    } catch (error) {
      toast(error.message);
    } finally {
      if (acts) element.classList.remove("busy");
    }
  });
}

/** Tells the page's other scripts. They listen with `on(type, "body", …)`. */
export const emit = (type, detail) => document.body.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));

const drawn = new WeakMap();
/** Replaces a part of the page, and keeps the keyboard's place in it. Alike HTML is left alone, so no tap is lost. */
export function redraw(part, html) {
  if (drawn.get(part) === html) return;
  drawn.set(part, html);
  const focused = part.contains(document.activeElement) && document.activeElement.textContent;
  part.innerHTML = html;
  if (!focused) return;
  const again = $$("button", part).find((button) => button.textContent === focused);
  (again ?? part.closest("[tabindex]")).focus({ preventScroll: true });
}

let toastTimer;
export function toast(text) {
  const box = $("#toast");
  (dialog.open ? dialog : document.body).append(box); // an open dialog covers all else
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 3000 + 40 * text.length);
}

const FIELDS = "input:not([type=hidden], :disabled), select, textarea";

/** Puts the focus where Enter does what the form is for. On a touch screen a field would raise the keys over it. */
export function focusIn(part) {
  const fields = matchMedia("(pointer: coarse)").matches ? [] : $$(FIELDS, part).filter((field) => field.form && field.offsetParent && !field.closest(".words"));
  const first = fields.find((field) => field.type !== "radio" || field.checked || !field.form.elements[field.name].value);
  const target = first ?? $(".commit .primary", part) ?? part;
  target.focus({ preventScroll: true });
  if (target.type === "text") target.select();
}

let openedAt = 0;
/** Shows a template, or HTML that the server made and escaped, in the dialog. */
export function openSheet(content) {
  const body = $("#sheet-body");
  if (typeof content === "string") body.innerHTML = content;
  else body.replaceChildren(content.content.cloneNode(true));
  $("#toast").textContent = "";
  dialog.setAttribute("aria-label", $("h2, h3", body)?.textContent.trim() || "Details");
  if (!dialog.open) dialog.showModal();
  focusIn(body);
  dialog.scrollTop = 0;
  openedAt = performance.now();
  return body;
}

export function closeSheet() {
  dialog.close();
  $("#sheet-body").replaceChildren();
}

export function problem(text) {
  return Object.assign(document.createElement("p"), { className: "problem", textContent: text });
}

/** Over plain HTTP there is no clipboard API, so the text stays selected for copying by hand. */
export async function copy(area) {
  area.select();
  area.setSelectionRange(0, area.value.length);
  const copied = await navigator.clipboard?.writeText(area.value).then(() => true, () => false);
  toast(copied || document.execCommand("copy") ? "Copied." : "The text is selected. Copy it from there.");
}

document.addEventListener("DOMContentLoaded", () => delete document.documentElement.dataset.starting); // all modules have run by then
on("click", "[data-close]", closeSheet);
// The second half of a double tap must not press what the first has put under the finger.
let pressed;
function press(event) {
  const control = event.target.closest?.("button, a, summary");
  if (event.detail < 2 || !control || control === pressed) return void (pressed = control);
  event.preventDefault();
  event.stopImmediatePropagation();
}
window.addEventListener("click", press, { capture: true });
// Nor must it close, from the backdrop, what the first opened.
dialog.addEventListener("click", (event) => {
  if (event.target === dialog && performance.now() - openedAt > 500) closeSheet();
});
// Enter that is held down must not go on to confirm what it opened.
dialog.addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  $("#sheet-body").replaceChildren();
  document.body.append($("#toast"));
});
