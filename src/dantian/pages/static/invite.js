// Making, naming and revoking invitations. Nobody gets or loses a seat or a character unasked.

import { $, $$, closeSheet, copy, on, openSheet } from "./dom.js";
import { call, fetchText } from "./net.js";
import { api } from "./place.js";

const form = $("#invite");
const invitations = `${api}/invitations`;
const listed = (names) => new Intl.ListFormat("en-GB").format(names);
const same = (one, other) => one.localeCompare(other, "en", { sensitivity: "accent" }) === 0;
const picked = () => $$("[name=characters]:checked", form).map((box) => box.value);

function seatOf(element) {
  const card = element.closest(".seat");
  const { name, as: role, characters } = card.dataset;
  const links = $$("[data-usable]", card).map((row) => row.dataset.id);
  return { name, role, characters: JSON.parse(characters), links, title: $("h3", card).textContent, card };
}

function show() {
  for (const key of ["reach", "role"]) {
    for (const part of $$(`[data-${key}]`)) part.hidden = part.dataset[key] !== form.elements[key].value;
  }
  for (const time of $$("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

/** Players join and bring characters while this page is open. */
async function refresh() {
  const fresh = new DOMParser().parseFromString(await fetchText(location.pathname), "text/html");
  const ticked = picked();
  for (const part of ["#seats", "#characters"]) $(part).replaceWith($(part, fresh));
  for (const box of $$("[name=characters]", form)) box.checked = ticked.includes(box.value);
  show();
}

/** Gives the index of the answer that is tapped, or null if the question is closed. */
function ask(question, detail, answers) {
  const body = openSheet($("#question"));
  $("h2", body).textContent = question;
  $("p", body).textContent = detail;
  $("#sheet").setAttribute("aria-label", question);
  return new Promise((resolve) => {
    const button = (textContent, index) => Object.assign(document.createElement("button"), { textContent, onclick: () => resolve(index) });
    $(".answers", body).append(...answers.map(button));
    $("#sheet").addEventListener("close", () => resolve(null), { once: true });
  });
}

async function invite(seat) {
  const { links, name, role } = await call("POST", invitations, seat);
  const link = links.find(({ reach }) => reach === form.elements.reach.value) ?? links.at(-1);
  const body = openSheet($("#link"));
  $("h2", body).textContent = `The link for ${name || (role === "gm" ? "a GM" : "spectators")}`;
  $(".notice", body).hidden = link.reach !== "here";
  $(".qr", body).innerHTML = link.qr;
  $("textarea", body).value = link.url;
}

const plays = ({ title, characters }) => (characters.length ? `${title} plays ${listed(characters)}.` : "");

/** The seat that the GM means by a name that is in use: that one, undefined for a new one, or null for neither. */
async function namesake(seats, role, name) {
  const seat = name && seats.find((each) => each.role === role && same(each.name, name));
  if (!seat) return undefined;
  const detail = `${plays(seat)} A link for the same person opens that seat, with its secrets.`;
  const answer = await ask(`There is already a seat called ${seat.name}`, detail, [`It is the same ${seat.name}`, "It is someone else"]);
  return answer === null ? null : [seat, undefined][answer];
}

async function mayTake(characters, seats) {
  const losses = seats.map((seat) => ({ ...seat, characters: seat.characters.filter((name) => characters.includes(name)) }));
  const taken = losses.flatMap((seat) => seat.characters);
  if (!taken.length) return true;
  const detail = `${losses.map(plays).join(" ")} To give that player another link, use New link below.`;
  const answer = await ask(`Take ${listed(taken)} away?`, detail, ["Leave things as they are", "Give to the new link"]);
  if (answer === 0) closeSheet();
  return answer === 1;
}

on("submit", "#invite", async () => {
  await refresh();
  const [role, name] = [form.elements.role.value, form.elements.name.value.trim()];
  const characters = role === "player" ? picked() : [];
  const seats = $$(".seat").map(seatOf);
  const known = await namesake(seats, role, name);
  if (known === null || !(await mayTake(characters, seats.filter((seat) => seat !== known)))) return;
  await invite({ role, name: known?.name ?? name, characters, newcomer: !known });
  form.elements.name.value = ""; // the next link is for someone else
  for (const box of $$("[name=characters]", form)) box.checked = false;
  await refresh();
});

on("click", "[data-again]", async (button) => {
  const { name, role, title, links } = seatOf(button);
  const old = links.length > 1 ? "links" : "link";
  const detail = "Revoke a link that may have reached someone else. Whoever came in by it loses the seat.";
  const answer = links.length ? await ask(`A new link for ${title}`, detail, [`Keep the old ${old} too`, `Revoke the old ${old}`]) : 0;
  if (answer === null) return;
  await invite({ role, name });
  for (const id of answer ? links : []) await call("DELETE", `${invitations}/${id}`);
  await refresh();
});

on("click", "[data-revoke]", async (button) => {
  const seat = seatOf(button);
  const kept = seat.characters.length ? `The seat keeps ${listed(seat.characters)}, until you give it a new link or give them to another.` : "";
  const answer = await ask(`Revoke this link for ${seat.title}?`, `Whoever came in by it loses the seat at once. ${kept}`, ["Keep it", "Revoke it"]);
  if (answer === 1) await call("DELETE", `${invitations}/${button.closest("li").dataset.id}`);
  closeSheet();
  await refresh();
});

on("click", "[data-rename]", (button) => {
  const { name, card } = seatOf(button);
  const naming = $("form", openSheet($("#naming")));
  naming.dataset.id = $("[data-id]", card).dataset.id;
  naming.elements.name.value = name;
  naming.elements.name.select();
});

on("submit", "#rename", async (naming) => {
  await call("PATCH", `${invitations}/${naming.dataset.id}`, { name: naming.elements.name.value });
  closeSheet();
  await refresh();
});

on("click", "[data-copy-link]", () => copy($("#sheet textarea")));
on("change", "#invite", show);
if (location.hash === "#gm") form.elements.role.value = "gm";
show();
