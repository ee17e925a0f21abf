// The reading page. The last one grows as the story does.

import { $, toast } from "./dom.js";
import { fetchText } from "./net.js";
import { follow } from "./stream.js";

const page = document.body.dataset;
let isStale = false;

/** It has grown past a page. Whoever has read that far goes on to the latest. */
function turnOver() {
  const hasFollowed = $("#end").getBoundingClientRect().top < 2 * innerHeight;
  if (hasFollowed) location.replace(`?line=${page.version}#end`);
  else location.reload();
}

async function readAgain() {
  const { version } = page;
  isStale = true;
  const fresh = new DOMParser().parseFromString(await fetchText(location.href), "text/html");
  if (version !== page.version) return; // a later change asks again
  if (fresh.body.dataset.last === undefined) return turnOver();
  if (fresh.body.dataset.version !== version) return; // that change is on its way
  for (const part of ["#told", ".contents ol"]) $(part).replaceWith($(part, fresh));
  $(".contents").hidden = $(".contents", fresh).hidden;
  isStale = false;
}

/** The posts that belong to the story, each with a link where the table has a button. */
function forReading({ log, story }) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: log });
  return story.flatMap((line) => {
    const post = $(`#line-${line}`, content);
    const link = { className: "number", href: `?line=${line}#line-${line}`, ariaLabel: `Line ${line}`, textContent: line };
    post?.lastElementChild.replaceWith(Object.assign(document.createElement("a"), link));
    return post ?? [];
  });
}

function onChange(change) {
  const posts = forReading(change);
  const rewritten = change.rewritten || posts.some((post) => post.matches(".chapter")) || change.sight !== page.sight || isStale;
  Object.assign(page, { version: change.version, sight: change.sight });
  if (rewritten) readAgain().catch((error) => toast(error.message));
  else $("#told").append(...posts);
}

document.getElementById(location.hash.slice(1))?.querySelector(".working")?.setAttribute("open", ""); // a line is cited for its working
if (page.last !== undefined) follow(Number(page.version), onChange);
