// Portraits, descriptions and notes. Each `.about` part is drawn again by the server after a change.

import { $, $$, on, openSheet, toast } from "./dom.js";
import { call, fetchText, newId } from "./net.js";
import { api, keep, kept, parts } from "./place.js";

const nameOf = (element) => element.closest(".about").dataset.name;
const query = (name) => new URLSearchParams({ name });
const fetchAbout = (name) => fetchText(`${parts}/about?${query(name)}`);
const draftOf = (element) => `journal ${element.closest("[data-draft]").dataset.draft}`;
const valuesOf = (form) => Object.fromEntries(new FormData(form));

async function saved(element, told) {
  const about = element.closest(".about");
  if (element.matches("form")) keep(draftOf(element), null);
  const fresh = document.createRange().createContextualFragment(await fetchAbout(about.dataset.name));
  about.replaceChildren(...$(".about", fresh).children);
  $("summary", about)?.focus({ preventScroll: true });
  toast(told);
}

on("click", "[data-about]", async ({ dataset: { about } }) => {
  const heading = Object.assign(document.createElement("h2"), { textContent: about });
  openSheet(heading.outerHTML + (await fetchAbout(about)));
});

// What is typed stays in this tab until it is saved or cancelled.
on("input", ".editor form", (form) => keep(draftOf(form), valuesOf(form)));

on("click", ".editor > summary", ({ parentElement: editor }) => {
  const { elements } = $("form", editor);
  for (const [name, value] of Object.entries(kept(draftOf(editor)) ?? {})) elements[name].value = value;
});

on("click", "[data-discard]", ({ form }) => {
  keep(draftOf(form), null);
  return saved(form, "");
});

on("submit", ".description-form", async (form) => {
  await call("PUT", `${api}/description?${query(nameOf(form))}`, valuesOf(form));
  await saved(form, "The description is saved.");
});

on("submit", ".note-form", async (form) => {
  form.dataset.id ||= newId(); // so that a second try makes no second note
  await call("PUT", `${api}/notes/${form.dataset.id}`, { ...valuesOf(form), character: nameOf(form) || null });
  await saved(form, "The note is saved.");
});

on("click", "[data-erase]", async ({ form }) => {
  if (!confirm("Erase this note for good?")) return;
  await call("DELETE", `${api}/notes/${form.dataset.id}`);
  await saved(form, "The note is erased.");
});

async function changePortrait(element, method, file) {
  await call(method, `${api}/portrait?${query(nameOf(element))}`, file);
  renewFaces(newId());
  await saved(element, file ? "The portrait is saved." : "The portrait is removed.");
}

on("change", "[data-portrait]", (input) => {
  const [file] = input.files;
  input.value = "";
  toast("Sending the picture…");
  return changePortrait(input, "PUT", file);
});

on("click", "[data-no-portrait]", (button) => changePortrait(button, "DELETE"));

// A page never asks twice for one address, so after a change each face needs a new one.
let edition = "";

function renew(image) {
  const url = new URL(image.src);
  if ((url.searchParams.get("edition") ?? "") === edition) return;
  url.searchParams.set("edition", edition);
  image.src = url;
}

function renewFaces(mark) {
  edition = mark;
  $$("img.face").forEach(renew);
}

on("faces", "body", (_, { detail }) => renewFaces(detail));
document.addEventListener("load", ({ target }) => target.matches?.("img.face") && renew(target), true);
