// Keeps the site's files for use offline, and hands every other request to the engine.
// The build puts BUILD above: the version, and each file's size and digest.

const site = new URL(".", location).pathname;
const CACHE = `${site} ${BUILD.version}`;

/** Only a whole version is ever installed: a file of another fails its digest. */
async function install() {
  const [cache, progress] = [await caches.open(CACHE), new BroadcastChannel(`${site} progress`)];
  const files = Object.entries(BUILD.files);
  const total = files.reduce((sum, [, [size]]) => sum + size, 0);
  let fetched = 0;
  const count = () =>
    new TransformStream({
      transform(piece, onward) {
        progress.postMessage((fetched += piece.length) / total);
        onward.enqueue(piece);
      },
    });
  async function keep([name, [, digest]]) {
    const response = await fetch(name, { cache: "no-cache" });
    const body = await new Response(response.body.pipeThrough(count())).arrayBuffer();
    const found = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
    if (found.reduce((hex, byte) => hex + byte.toString(16).padStart(2, "0"), "") !== digest) throw new Error(`${name} is of another version`);
    await cache.put(name, new Response(body, { headers: { "Content-Type": TYPES[name.split(".").at(-1)] ?? "" } }));
  }
  await Promise.all(files.map(keep));
}

// Not every host knows them.
const TYPES = { html: "text/html", css: "text/css", svg: "image/svg+xml", js: "text/javascript", mjs: "text/javascript", json: "application/json", wasm: "application/wasm" };

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${site} `) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

const engine = new BroadcastChannel(`${site} engine`);
const waiting = new Map();
engine.onmessage = ({ data }) => waiting.get(data.id)?.(data);

async function askEngine(request, target) {
  const [id, body] = [crypto.randomUUID(), await request.arrayBuffer()];
  engine.postMessage({ id, method: request.method, target, headers: [...request.headers].filter(([name]) => name !== "origin"), body });
  const answer = await new Promise((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  return new Response(answer.body.length ? answer.body : null, answer);
}

/** The engine's memory after its start, which it makes once for each version. */
async function snapshot(request) {
  const cache = await caches.open(CACHE);
  if (request.method !== "PUT") return (await cache.match(request)) ?? new Response(null, { status: 404 });
  await cache.put(request.url, new Response(await request.blob()));
  return new Response();
}

async function answer(request) {
  const { pathname, search } = new URL(request.url);
  const name = pathname.slice(site.length) || "index.html";
  if (name in BUILD.files) return (await caches.match(name, { cacheName: CACHE })) ?? fetch(request);
  if (name === "snapshot") return snapshot(request);
  if (!name.startsWith("app/")) return fetch(request);
  const target = name.slice(3) + search;
  return request.destination === "document" ? Response.redirect(`${site}#${target}`) : askEngine(request, target);
}

self.oninstall = (event) => event.waitUntil(install());
self.onactivate = (event) => event.waitUntil(activate());
self.onfetch = (event) => event.request.url.startsWith(registration.scope) && event.respondWith(answer(event.request));
