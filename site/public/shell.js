// The one page that stays: it holds the engine, and shows the table's own pages in a frame.
//
//   a page in the frame ── fetch ──► service-worker.js ── channel ──► engine.js ──► storage.js

const site = new URL(".", import.meta.url).pathname;
const [main, bar, status, button] = ["main", "progress", "#status", "button"].map((s) => document.querySelector(s));
const NOT_KEPT = "Dantian could not be fetched and kept. Check your connection, that this device has free space, and that this page may store data.";
const RELOAD_TIME = 1500; // for which a page that is gone may still hold the lock

function working(text, share) {
  [status.textContent, bar.value, bar.hidden, button.hidden] = [text, share, false, true];
}

/** Resolves when the button is tapped. */
function stopped(text, wayOut) {
  document.querySelector("iframe")?.remove();
  [status.textContent, button.textContent, main.hidden, bar.hidden, button.hidden] = [text, wayOut, false, true, false];
  return new Promise((resolve) => (button.onclick = resolve));
}

/** A new version is fetched meanwhile, and waits until every tab of this one is closed. */
async function install() {
  const workers = navigator.serviceWorker;
  if (!workers) throw new Error("Dantian needs an https address, and a window that is not private.");
  const registering = workers.register("service-worker.js");
  if (workers.controller) return void registering.catch(() => {}); // offline
  working("Fetching the referee…", 0);
  new BroadcastChannel(`${site} progress`).onmessage = ({ data }) => main.hidden || (bar.value = 0.6 * data);
  const { active, installing } = await registering.catch(() => Promise.reject(new Error(NOT_KEPT)));
  if (active?.state === "activated") location.reload(); // a hard reload went round it
  await new Promise((resolve, reject) => {
    workers.oncontrollerchange = resolve;
    installing?.addEventListener("statechange", () => installing.state === "redundant" && reject(new Error(NOT_KEPT)));
    if (workers.controller) resolve();
  });
}

/** Only one tab at a time has an engine. */
function lock(how, onLost) {
  return new Promise((resolve, reject) => {
    let isHeld = false;
    const hold = () => new Promise(() => resolve((isHeld = true)));
    navigator.locks.request(site, how, hold).catch((error) => (isHeld ? onLost() : reject(error)));
  });
}

function startEngine() {
  const engine = new Worker("engine.js", { type: "module" });
  const from = bar.value;
  const ready = new Promise((resolve, reject) => {
    engine.onerror = () => reject(new Error("The referee could not start. This browser may be too old."));
    engine.onmessage = ({ data: { step, share, trouble } }) => {
      if (trouble) reject(new Error(trouble));
      else if (step) working(step, from + (1 - from) * share);
      else resolve();
    };
  });
  return { engine, ready };
}

/** The address after the # follows the frame, so that a reload or a bookmark finds the same page. */
function show() {
  const frame = Object.assign(document.createElement("iframe"), { title: "Dantian", allow: "clipboard-write" });
  const wanted = () => `${site}app/${location.hash.replace(/^#\/*/, "")}`;
  frame.src = wanted();
  frame.onload = () => {
    const { pathname, search, hash } = frame.contentWindow.location;
    history.replaceState(null, "", `#${pathname.slice(site.length + 3)}${search}${hash}`);
    document.title = frame.contentDocument.title;
    main.hidden = true;
    frame.focus();
  };
  window.onhashchange = () => frame.contentWindow?.location.replace(wanted());
  document.body.append(frame);
}

async function open() {
  await install();
  let running;
  async function giveWay() {
    running?.engine.terminate();
    await stopped("Dantian is now open in another tab.", "Use it here");
    sessionStorage.setItem("take over", true);
    location.reload();
  }
  const isTakingOver = sessionStorage.getItem("take over");
  sessionStorage.removeItem("take over");
  await lock(isTakingOver ? { steal: true } : { signal: AbortSignal.timeout(RELOAD_TIME) }, giveWay).catch(async () => {
    await stopped("Dantian is open in another tab. It runs in one at a time, so that no line is lost.", "Use it here");
    await lock({ steal: true }, giveWay);
  });
  running = startEngine();
  await running.ready;
  show();
}

open().catch((error) => stopped(error.message, "Try again").then(() => location.reload()));
