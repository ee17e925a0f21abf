// "Is this encounter fair?": shows the answers as they sharpen, for a minute or until the form is closed.

import { $, on, problem } from "./dom.js";
import { call } from "./net.js";
import { parts } from "./place.js";

const LONGEST = 60_000;

on("submit", "form.fairness", async (form) => {
  const [bar, output, start] = [$("progress", form), $("output", form), Date.now()];
  const url = `${parts}/fairness?${new URLSearchParams(new FormData(form))}`;
  output.replaceChildren();
  output.ariaBusy = true;
  bar.hidden = false;
  bar.removeAttribute("value");
  try {
    for (let answer = { so_far: {} }; form.isConnected && bar.value < 1; ) {
      answer = await call("POST", url, answer.so_far, { repeatable: true });
      output.innerHTML = answer.html;
      bar.value = Math.max(answer.progress, (Date.now() - start) / LONGEST);
    }
  } catch (error) {
    output.append(problem(error.message));
  }
  bar.hidden = true;
  output.ariaBusy = false;
});
