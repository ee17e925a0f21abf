// Exchanges the token after the # for a cookie, and keeps it out of the browser's history.

import { $, problem } from "./dom.js";
import { call } from "./net.js";

window.addEventListener("hashchange", () => location.reload());
try {
  // A link may have caught the bracket or the full stop that followed it in a message.
  const { page } = await call("POST", "/api/v1/session", { token: location.hash.slice(1, 200).match(/[\w-]*/)[0] });
  location.replace(page);
} catch (error) {
  $("#joining").replaceChildren(problem(error.message));
}
