// A fight on a forum: pick a character, paste the others' posts, and copy one's own.

import { $, closeSheet, copy, on, openSheet, problem, toast } from "./dom.js";
import { call, fetchText } from "./net.js";
import { here, parts } from "./place.js";

const page = document.body.dataset;
let isAsking, isPicking; // whether the open form makes the character who is played here

async function pick(name) {
  await call("PUT", `${here}/thread/character`, { name });
  location.reload();
}

on("click", "button[data-plays]", (button) => pick(button.dataset.plays));

on("opened", "#sheet form", () => ([isPicking, isAsking] = [isAsking, false]));
on("click", ".thread", (_, { target }) => (isAsking = target.dataset.form === "join"));
on("played", "body", (_, { detail: { said } }) => isPicking && said.commands?.[0]?.verb === "join" && pick(said.speaker));

on("click", "[data-post-as]", async (button) => {
  const area = $("#post-text");
  area.value = (await call("POST", `${here}/thread/copies?style=${button.dataset.postAs}`, undefined, { repeatable: true })).text;
  area.hidden = false;
  await copy(area);
});

on("click", "[data-not-posted]", async () => {
  await call("DELETE", `${here}/thread/copies`);
  openSheet(await fetchText(`${parts}/thread`));
});

on("submit", "form.paste", async (form, { submitter }) => {
  const { posts, saved, accept } = form.elements;
  const report = $(".report", form);
  try {
    const { html, done, has_faults } = await call("POST", `${here}/thread/posts?accept=${submitter === accept}`, saved.files[0] ?? new Blob([posts.value]), { repeatable: true });
    report.innerHTML = html;
    report.scrollIntoView();
    accept.hidden = !has_faults;
    if (!done) return;
    closeSheet();
    toast(done);
  } catch (error) {
    report.replaceChildren(problem(error.message));
  }
});

if (page.plays === "") fetchText(`${parts}/thread`).then(openSheet);
