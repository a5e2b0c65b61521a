// What every page shares. Each page works without it, less smoothly.
"use strict";

document.documentElement.classList.add("js");

// Times in the reader's zone.
const timeFormat = new Intl.DateTimeFormat(undefined, {
  weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit",
});
htmx.onLoad((root) => {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.textContent = timeFormat.format(new Date(time.dateTime));
  }
  for (const input of root.querySelectorAll("input[data-time-zone]")) {
    input.value = timeFormat.resolvedOptions().timeZone;
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // Browsers withhold the clipboard from plain-HTTP sites; there the selection has to do.
  await navigator.clipboard?.writeText(input.value).then(() => { button.textContent = "Copied"; }, () => {});
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  input.value = Math.min(Math.max(Number(input.value) + Number(button.dataset.step), input.min), input.max);
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// A search box that narrows a list already on the page.
document.addEventListener("input", (event) => {
  if (!event.target.dataset.narrows) return;
  const words = event.target.value.toLowerCase().split(/\s+/);
  for (const group of document.querySelectorAll(event.target.dataset.narrows)) {
    const rows = [...group.querySelectorAll("[data-name]")];
    for (const row of rows) row.hidden = !words.every((word) => row.dataset.name.includes(word));
    group.hidden = rows.every((row) => row.hidden);
    group.open = Boolean(event.target.value);
  }
});

// Live pages: the stream says only which version the campaign is at, and htmx refetches the page.
(() => {
  const POLL_MS = 3000;
  const region = () => document.getElementById("live");
  if (!region()) return;

  let stream = null;
  let newest = 0;
  let isPressing = false;
  let kept = [];

  const refetch = () => htmx.trigger(region(), "stale");
  const catchUp = () => {
    if (!isPressing && newest > Number(region().dataset.version)) refetch();
  };

  function connect() {
    stream?.close();
    // A browser allows six connections to a host, so a hidden tab gives its own up.
    stream = document.hidden ? null : new EventSource(region().dataset.stream);
    stream?.addEventListener("message", (event) => {
      newest = Number(event.data);
      catchUp();
    });
  }

  function tidyUp() {
    if (document.hidden) return;
    if (stream?.readyState === EventSource.OPEN) return catchUp();
    refetch();
    if (stream?.readyState !== EventSource.CONNECTING) connect();
  }

  function rememberInput() {
    const isTyped = (input) =>
      input.form?.querySelector("[role=alert]") ||
      (input.options ? !input.selectedOptions[0]?.defaultSelected && input.selectedIndex > 0
        : input.value !== input.defaultValue || input.checked !== input.defaultChecked);
    const inputs = [...region().querySelectorAll("input[id]:not([type=hidden]), select[id], textarea[id]")];
    const folds = [...region().querySelectorAll("details[id]")];
    kept = [
      ...inputs.filter(isTyped).map(({ id, value, checked }) => [id, { value, checked }]),
      ...folds.map(({ id, open }) => [id, { open }]),
    ];
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target !== region() || !detail.shouldSwap) return;
    if (!detail.serverResponse.includes('id="live"')) {
      detail.shouldSwap = false; // Signed out, or the page has led elsewhere.
      window.location.assign(detail.xhr.responseURL);
    } else if (isPressing) {
      detail.shouldSwap = false; // Swapping a button under a finger would lose the tap.
    } else {
      rememberInput();
    }
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== region()) return;
    for (const [id, properties] of kept) Object.assign(document.getElementById(id) ?? {}, properties);
    const news = region().querySelector("[data-announce]")?.textContent ?? "";
    const announcer = document.getElementById("announcer");
    if (announcer.textContent !== news) announcer.textContent = news;
  });
  document.addEventListener("htmx:afterSettle", catchUp);

  document.addEventListener("pointerdown", () => { isPressing = true; });
  for (const name of ["pointerup", "pointercancel"]) {
    document.addEventListener(name, () => setTimeout(() => { isPressing = false; catchUp(); }, 100));
  }
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("pagehide", () => stream?.close());
  setInterval(tidyUp, POLL_MS);
  connect();
})();
