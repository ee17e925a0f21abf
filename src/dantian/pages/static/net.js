// Talking to the server.

export class Problem extends Error {
  constructor(text, status = 0) {
    super(text);
    this.status = status;
  }
}

async function send(url, options) {
  let response;
  try {
    response = await fetch(url, options);
  } catch {
    throw new Problem("The table cannot be reached. Check your connection and try again; nothing will happen twice.");
  }
  if (response.ok) return response;
  const error = (await response.json().catch(() => null))?.error;
  const text = error?.reason ? `${error.reason} ${error.way_out}` : error?.text;
  throw new Problem(text ?? `The server answered ${response.status}. Try again.`, response.status);
}

/** Sends JSON, or a file as it is, and gives the JSON that comes back. */
export async function call(method, url, body) {
  const raw = body === undefined || body instanceof Blob;
  const headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  const response = await send(url, { method, headers, body: raw ? body : JSON.stringify(body) });
  return response.status === 204 ? null : response.json();
}

export const fetchText = async (url) => (await send(url)).text();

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
