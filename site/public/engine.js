// The web worker. It answers one request at a time, and none before its changes are in storage.

import { startPython } from "./python.js";
import { Storage } from "./storage.js";

const site = new URL(".", import.meta.url).pathname;
const news = new BroadcastChannel(`${site}app news`);
const COUNTER = 24; // where an SQLite file counts its transactions
const PORTRAIT = 256;
const REFUSED = "This browser does not let Dantian store anything. Allow site data for this page, and use a window that is not private.";
const UNSAVED = "That could not be stored, so it was not done. This device may be full: save your campaigns to files from the home page, then free some space.";

let FS, device, storage, path;
let openings = 0;
let queue = Promise.resolve();
const inTurn = (job) => (queue = queue.then(job).catch(console.error));

/** Under a new name each time, so that nothing remembers a line that was not stored. */
function openFromStorage() {
  if (path) FS.unlink(path);
  FS.writeFile((path = `/tmp/${++openings}.db`), storage.file);
  device.open(path, () => void inTurn(save));
}

function hasChanged() {
  const [counter, file] = [new Uint8Array(4), FS.open(path, "r")];
  FS.read(file, counter, 0, counter.length, COUNTER);
  FS.close(file);
  return counter.some((byte, place) => byte !== storage.file[COUNTER + place]);
}

/** Gives whether all is stored. If it is not, the campaigns go back to what is. */
async function save() {
  if (!hasChanged()) return true;
  try {
    await storage.save(FS.readFile(path));
  } catch {
    openFromStorage();
    return false;
  }
  news.postMessage(null);
  return true;
}

function failure(status, kind, text) {
  const body = new TextEncoder().encode(JSON.stringify({ error: { kind, text } }));
  return { status, headers: [["Content-Type", "application/json"]], body };
}

/** There is no Pillow here, so the browser draws it. What it cannot read goes on empty, and is refused. */
async function portrait(picture) {
  const image = await createImageBitmap(new Blob([picture]));
  const [canvas, side] = [new OffscreenCanvas(PORTRAIT, PORTRAIT), Math.min(image.width, image.height)];
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  pen.drawImage(image, (image.width - side) / 2, (image.height - side) / 4, side, side, 0, 0, PORTRAIT, PORTRAIT);
  return (await canvas.convertToBlob({ type: "image/webp", quality: 0.85 })).arrayBuffer();
}

async function answer({ method, target, headers, body }) {
  if (method === "PUT" && /^[^?]*\/portrait\?/.test(target)) body = await portrait(body).catch(() => new ArrayBuffer());
  const answering = device.answer(method, target, headers, new Uint8Array(body));
  const told = await answering;
  const [status, theirHeaders, content] = told.toJs();
  told.destroy();
  // What only reads is still answered, so that a full device can save its campaigns to files.
  const isKept = (await save()) || method === "GET";
  return isKept ? { status, headers: theirHeaders, body: content } : failure(507, "unavailable", UNSAVED);
}

function fault(error) {
  console.error(error);
  return failure(500, "unavailable", "Dantian has a fault. Nothing that was answered is lost. Reload the page.");
}

try {
  const opening = Storage.open(site).catch(() => Promise.reject(new Error(REFUSED)));
  [{ FS, device }, storage] = await Promise.all([startPython(`${site}app`, (step, share) => postMessage({ step, share })), opening]);
  postMessage({ step: "Opening your campaigns…", share: 0.9 });
  openFromStorage();
  await save();
  const requests = new BroadcastChannel(`${site} engine`);
  requests.onmessage = ({ data }) => inTurn(async () => requests.postMessage({ id: data.id, ...(await answer(data).catch(fault)) }));
  postMessage({});
} catch (error) {
  console.error(error);
  postMessage({ trouble: error.message.trim().split("\n").at(-1).replace(/^dantian\S+: /, "") });
}
