// Conveniences only: every page also works as plain forms and links.
const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

// A personal link keeps its token after the "#", which browsers send to no server and no log.
function signInFromLink(form) {
  const use = () => {
    if (location.hash.length < 2) return;
    form.elements.token.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    // Someone else's link must not silently take over a browser that is signed in.
    if (!("confirm" in form.dataset)) form.submit();
  };
  addEventListener("hashchange", use);
  use();
}

function acceptDrops(form) {
  const input = form.elements.file;
  const button = form.querySelector("button");
  const problem = form.querySelector("[role=alert]");
  const complain = (message) => Object.assign(problem, { textContent: message, hidden: false });
  const setBusy = (busy) =>
    Object.assign(button, { disabled: busy, textContent: busy ? "Uploading…" : "Submit" });
  const setDragging = (on) => document.documentElement.classList.toggle("dragging", on);

  addEventListener("dragover", (event) => {
    event.preventDefault();
    setDragging(true);
  });
  addEventListener("dragleave", () => setDragging(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    setDragging(false);
    const files = event.dataTransfer.files;
    if (files.length > 1) complain("Drop one notebook at a time.");
    if (files.length !== 1 || button.disabled) return;
    input.files = files;
    form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    if (input.files[0].size > Number(form.dataset.limit)) {
      event.preventDefault();
      complain(form.dataset.tooLarge);
    } else setBusy(true);
  });
  addEventListener("pageshow", () => setBusy(false));
}

// Asks for this page again, and the server answers once it has news. `data-live` holds the version.
async function keepFresh(region) {
  while (region.dataset.live) {
    try {
      const address = new URL(location.href);
      address.searchParams.set("after", region.dataset.live);
      const response = await fetch(address);
      if (response.status >= 400 && response.status < 500) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      replaceKeepingPlace(region, page.querySelector(".live"));
      await pause(Number(region.dataset.pause ?? 0));
      while (document.hidden) await pause(1);
    } catch {
      await pause(2);
    }
  }
}

function replaceKeepingPlace(region, fresh) {
  region.dataset.live = fresh.dataset.live;
  if (region.innerHTML === fresh.innerHTML) return;
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const href = focused?.getAttribute("href");
  const { scrollTop, scrollLeft } = region.querySelector(".sheet") ?? {};
  region.replaceChildren(...fresh.childNodes);
  region.querySelector(".sheet")?.scrollTo(scrollLeft, scrollTop);
  if (focused) {
    const twin = href ? `[href="${CSS.escape(href)}"]` : ".sheet";
    region.querySelector(twin)?.focus({ preventScroll: true });
  }
}

function offerWayBack(button) {
  button.hidden = history.length < 2;
  button.addEventListener("click", () => history.back());
}

document.querySelectorAll("button.back").forEach(offerWayBack);
document.querySelectorAll("form.sign-in").forEach(signInFromLink);
document.querySelectorAll("form.drop").forEach(acceptDrops);
document.querySelectorAll(".live").forEach(keepFresh);
