// "Is this encounter fair?": shows the server's answers as they sharpen, until the form is closed.

import { $, on, problem } from "./dom.js";
import { parts } from "./place.js";

let stream;

on("submit", "form.fairness", (form) => {
  const [bar, output] = [$("progress", form), $("output", form)];
  stream?.close();
  const own = (stream = new EventSource(`${parts}/fairness?${new URLSearchParams(new FormData(form))}`));
  const end = (trouble) => {
    own.close(); // or the browser would begin it all again
    bar.hidden = true;
    output.ariaBusy = false;
    if (trouble) output.append(problem(trouble));
  };
  output.replaceChildren();
  output.ariaBusy = true;
  bar.hidden = false;
  bar.removeAttribute("value");
  own.onerror = () => end("The connection was lost. Try again.");
  own.onmessage = ({ data }) => {
    const { progress, html, problem: trouble } = JSON.parse(data);
    if (html) output.innerHTML = html;
    bar.value = progress;
    if (progress >= 1 || !form.isConnected) end(trouble);
  };
});
