// Sends files one at a time, so that each has its own progress and result.
import { chosenFiles, droppedFiles } from "./dropped-files.js";

const [form, outcome, tally, next, results, template] = ["upload", "outcome", "tally", "next", "results", "result"].map(
  (id) => document.getElementById(id),
);
const bar = outcome.querySelector("progress");
const waiting = [];
const counts = { chosen: 0, done: 0, added: 0, skipped: 0, queued: 0, drafts: 0 };
let batch = null;
let sending = false;
// Set when no further file can succeed, so that the rest are not sent in vain.
let obstacle = "";

const pathOf = ({ file, folder }) => (folder ? `${folder}/${file.name}` : file.name);
const skipped = (message) => ({ state: "skipped", message });

async function upload(entries) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  for (const entry of entries.sort((a, b) => compare(pathOf(a), pathOf(b)))) waiting.push(entry);
  counts.chosen += entries.length;
  if (sending || !entries.length) return;
  sending = true;
  obstacle = "";
  while (waiting.length) {
    const entry = waiting.shift();
    const row = template.content.firstElementChild.cloneNode(true);
    row.querySelector(".name").textContent = pathOf(entry);
    row.querySelector(".message").textContent = gettext("Sending…");
    results.prepend(row);
    showTally();
    showResult(row, await resultOf(entry));
  }
  sending = false;
  results.prepend(...results.querySelectorAll(".skipped"));
  showTally();
}

async function resultOf(entry) {
  if (entry.unreadable) return skipped(gettext("it cannot be read"));
  if (entry.file.size > Number(form.dataset.maxBytes)) return skipped(form.dataset.tooLarge);
  if (obstacle) return skipped(obstacle);
  const { status, response } = await send(entry);
  if (status === 200 && response) {
    batch = response;
    return response.results[0];
  }
  if (status === 413) return skipped(gettext("it is larger than the web server accepts"));
  if (status === 507) obstacle = form.dataset.diskIsFull;
  if (status === 200 || status === 403) obstacle = gettext("you are signed out; sign in and send it again");
  return skipped(obstacle || gettext("the server could not be reached, or failed; send it again"));
}

function send({ file, folder }) {
  const data = new FormData();
  data.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  data.set("batch", batch?.batch ?? "");
  data.set("folder", folder);
  data.set("files", file, file.name);
  // Unlike fetch, this tells how much has been sent.
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/json");
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => (bar.value = counts.done + (0.9 * loaded) / total);
  return new Promise((resolve) => {
    request.onloadend = () => resolve(request);
    request.send(data);
  });
}

function showResult(row, result) {
  counts.done += 1;
  if (result.state in counts) counts[result.state] += 1;
  if (result.is_draft) counts.drafts += 1;
  if (result.state === "clutter") return row.remove();
  row.className = result.state;
  row.querySelector(".message").textContent = result.message;
  if (result.url) row.querySelector(".name").href = result.url;
  if (result.thumbnail) {
    const image = { className: "thumbnail", loading: "lazy", alt: "", src: result.thumbnail };
    row.querySelector(".thumbnail").replaceWith(Object.assign(document.createElement("img"), image));
  }
}

function showTally() {
  outcome.hidden = false;
  Object.assign(bar, { max: counts.chosen, value: counts.done });
  const text = sending ? gettext("%(done)s of %(chosen)s files") : gettext("%(added)s added, %(skipped)s skipped");
  tally.textContent = interpolate(text, counts, true);
  next.hidden = sending || !batch;
  if (next.hidden) return;
  next.action = batch.publish;
  Object.assign(next.querySelector("[type=submit]"), {
    // An archive's drafts are yet to come, and nobody has seen them.
    hidden: !counts.drafts || counts.queued > 0,
    value: interpolate(ngettext("Publish %s draft", "Publish %s drafts", counts.drafts), [counts.drafts]),
  });
  Object.assign(next.querySelector("a"), {
    href: batch.page,
    className: counts.queued ? "button default" : "",
    textContent: counts.queued ? gettext("Follow the unpacking") : gettext("Review this upload"),
  });
}

form.addEventListener("change", ({ target }) => {
  upload(chosenFiles(target));
  target.value = "";
});
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("over");
});
document.addEventListener("dragleave", () => form.classList.remove("over"));
document.addEventListener("drop", async (event) => {
  event.preventDefault();
  form.classList.remove("over");
  upload(await droppedFiles(event.dataTransfer));
});
window.addEventListener("beforeunload", (event) => {
  if (sending) event.preventDefault();
});
