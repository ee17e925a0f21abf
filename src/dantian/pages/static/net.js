// Talking to the server. Every request has a timeout, and one that is harmless to repeat is tried again.

/** The path under which Dantian is served, with no final slash. */
export const root = new URL("..", import.meta.url).pathname.slice(0, -1);

export const onDevice = Boolean(document.querySelector("script[src$='/device.js']"));

const TRIES = 3;
const PASSING = [0, 429, 502, 503, 504];

export class Problem extends Error {
  constructor(text, status = 0, kind = "") {
    super(text);
    Object.assign(this, { status, kind });
  }
}

export const backOff = (failures) => Math.min(250 * 2 ** failures, 8000);

/** An answer that breaks off can pass for an empty one, so what cannot be read counts as no answer. */
async function read(response) {
  if (response.status === 204) return null;
  if (response.headers.get("Content-Length") === "0") return "";
  if (response.headers.get("Content-Type") === "application/json") return response.json();
  return (await response.text()) || (response.ok ? Promise.reject() : "");
}

async function tryOnce(url, options, seconds) {
  const abandon = new AbortController();
  const timer = setTimeout(() => abandon.abort(), 1000 * seconds);
  let response, body;
  try {
    response = await fetch(url, { ...options, signal: abandon.signal });
    body = await read(response);
  } catch {
    throw new Problem("The table cannot be reached. Check your connection, and try again.");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return body;
  const { error } = body;
  const told = error?.reason ? `${error.reason} ${error.way_out}` : error?.text;
  throw new Problem(told ?? `The server answered ${response.status}. Try again.`, response.status, error?.kind);
}

/** After a failure that may pass, `again` is asked whether to go on. Each try waits longer for its answer. */
async function request(url, options, { repeatable = options.method !== "POST", again = (tries) => repeatable && tries < TRIES } = {}) {
  const upload = options.body instanceof Blob ? 60 + options.body.size / 50_000 : 0;
  for (let tries = 1; ; tries++) {
    try {
      return await tryOnce(url, options, upload + 10 * Math.min(tries, TRIES));
    } catch (error) {
      if (!PASSING.includes(error.status) || !again(tries)) throw error;
    }
    await new Promise((resume) => setTimeout(resume, backOff(tries - 1)));
  }
}

/** Sends JSON, or a file as it is, and gives the JSON that comes back. */
export function call(method, url, body, retrying) {
  const raw = body === undefined || body instanceof Blob;
  const headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  return request(url, { method, headers, body: raw ? body : JSON.stringify(body) }, retrying);
}

export const fetchText = (url, retrying) => request(url, {}, retrying);

/** crypto.randomUUID is missing over plain HTTP. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Gives a function that starts a turn, and a check that tells whether that turn is still the last. */
export function turns() {
  let latest = 0;
  return () => {
    const mine = ++latest;
    return () => mine === latest;
  };
}
