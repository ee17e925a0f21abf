// Choosing how a seat is told, and where the story is mirrored.

import { $, $$, on } from "./dom.js";
import { call, Problem } from "./net.js";
import { api } from "./place.js";

const urlOf = (form) => `${api}/notifications/${form.dataset.whose}`;

function showWay(form) {
  for (const part of $$("[data-way]", form)) part.hidden = part.dataset.way !== form.elements.way.value;
}

async function subscription() {
  if (!isSecureContext) throw new Problem("A browser notifies only from an https address. Pick Discord or ntfy.");
  if (!("PushManager" in window)) throw new Problem("This browser cannot notify from here. Add the page to your Home Screen, or pick another way.");
  if ((await Notification.requestPermission()) !== "granted") throw new Problem("Notifications are blocked. Allow them in the browser's settings for this site.");
  const registration = await navigator.serviceWorker.register("/static/push-worker.js");
  const { pushManager, installing, waiting } = registration;
  while (!registration.active) await new Promise((resume) => (installing ?? waiting).addEventListener("statechange", resume, { once: true }));
  const options = { userVisibleOnly: true, applicationServerKey: document.body.dataset.pushKey };
  const subscribed = await pushManager.subscribe(options).catch(() => {
    throw new Problem("This browser cannot reach its push service. Pick another way.");
  });
  const { endpoint, keys } = subscribed.toJSON();
  return { address: endpoint, keys };
}

$$("form[data-whose]").forEach(showWay);
on("change", "form[data-whose]", showWay);

on("submit", "form[data-whose]", async (form) => {
  const way = form.elements.way.value;
  const where = way === "push" ? await subscription() : { address: form.elements[way].value };
  await call("PUT", urlOf(form), { way, ...where });
  location.reload();
});

on("click", "[data-test]", async ({ form }) => {
  const status = $("[role=status]", form);
  status.textContent = "Sending…";
  const { trouble } = await call("POST", `${urlOf(form)}/test`).finally(() => (status.textContent = ""));
  if (!trouble) $(".problem", form)?.remove();
  status.textContent = trouble || "Sent. It should arrive in a moment.";
});

on("click", "[data-end]", async ({ form }) => {
  await call("DELETE", urlOf(form));
  location.reload();
});
