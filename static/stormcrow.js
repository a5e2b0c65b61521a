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
  const zone = timeFormat.resolvedOptions().timeZone;
  for (const input of root.querySelectorAll("[data-time-zone]")) {
    if (!input.options || [...input.options].some(({ value }) => value === zone)) input.value = zone;
  }
  const total = document.querySelector("#offer tfoot .money")?.textContent;
  for (const link of document.querySelectorAll(".to-quote")) link.textContent = total ? `Quote: ${total}` : "Go to the quote";
});

// Countdowns start from what the server said was left, since the reader's own clock may be wrong.
(() => {
  const ends = new WeakMap();
  const two = (number) => String(number).padStart(2, "0");

  function inWords(seconds) {
    const [minutes, hours, days] = [60, 3600, 86400].map((size) => Math.floor(seconds / size));
    if (seconds <= 0) return "Time is up";
    if (days) return `${days} d ${hours % 24} h left`;
    return hours ? `${hours} h ${two(minutes % 60)} min left` : `${minutes}:${two(seconds % 60)} left`;
  }

  function tick() {
    for (const timer of document.querySelectorAll("[data-seconds-left]")) {
      if (!ends.has(timer)) ends.set(timer, Date.now() + timer.dataset.secondsLeft * 1000);
      timer.textContent = inWords(Math.round((ends.get(timer) - Date.now()) / 1000));
    }
  }

  htmx.onLoad(tick);
  document.addEventListener("htmx:afterSwap", tick);
  setInterval(tick, 1000);
})();

// A refusal may be far down a long page, or inside a fold.
function bringIntoView(refusal) {
  for (let fold = refusal; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
  if (refusal.tabIndex < 0) refusal.tabIndex = -1;
  refusal.focus({ preventScroll: true });
  refusal.scrollIntoView({ block: "center" });
}

(() => {
  const wrongField = document.querySelector("[aria-invalid=true]:not([type=hidden])");
  const refusal = document.querySelector("[role=alert]:not(.field-error, .points-below)") ?? wrongField ?? document.querySelector("[role=alert], .field-error");
  if (!refusal) return;
  bringIntoView(refusal);
  // The browser may yet scroll to a fragment in the address.
  window.addEventListener("load", () => bringIntoView(refusal));
})();

// Sending a form: ask its question, and leave the page only if the server is there. Otherwise the browser
// would show an error page of its own, and what was typed would be lost.
(() => {
  const PATIENCE_MS = 10000;
  const NOT_SENT = "This was not sent, because the server cannot be reached. What you entered is still here. Try again when you are back online.";
  let cleared = null;

  const serverAnswers = () =>
    fetch(document.querySelector("link[rel=icon]").href, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) })
      .then(({ ok }) => ok, () => false);

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (form === cleared || form.getAttribute("method") !== "post" || event.defaultPrevented) return;
    event.preventDefault();
    const asker = submitter?.name === "unconfirmed" ? submitter : form.querySelector("input[name=unconfirmed]");
    if (form.ariaBusy || (asker && !window.confirm(asker.value))) return;
    form.querySelector(".not-sent")?.remove();
    form.ariaBusy = "true";
    if (await serverAnswers()) {
      delete form.dataset.unsaved;
      cleared = form;
      form.requestSubmit(submitter);
      cleared = null;
    } else {
      const notice = Object.assign(document.createElement("p"), { className: "notice error not-sent", textContent: NOT_SENT });
      notice.setAttribute("role", "alert");
      form.prepend(notice);
      bringIntoView(notice);
    }
    form.ariaBusy = null;
  });
  document.addEventListener("formdata", ({ formData }) => formData.delete("unconfirmed"));
})();

// The second half of a double click can land on the next page, where the same spot may be the next lot's Pass.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.type === "submit") event.preventDefault();
});

// A long form warns before its marks are lost.
document.addEventListener("input", ({ target }) => {
  if (target.form?.hasAttribute("data-guarded")) target.form.dataset.unsaved = "yes";
});
window.addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  if (!target.checked) return;
  for (const box of target.closest("[data-one-of]")?.querySelectorAll(":checked") ?? []) box.checked = box === target;
});

// A lance's box ticks all of its units that can fight, and shows whether they are all ticked.
const unitsOfLance = (lance) =>
  [...document.querySelectorAll("[data-lance]:enabled")].filter((box) => box.dataset.lance === lance.value);
function showPickedLances() {
  for (const lance of document.querySelectorAll("[name=lances]")) {
    lance.checked = unitsOfLance(lance).every((box) => box.checked);
    lance.indeterminate = !lance.checked && unitsOfLance(lance).some((box) => box.checked);
  }
}
document.addEventListener("change", ({ target }) => {
  if (target.matches("[name=lances]")) for (const box of unitsOfLance(target)) box.checked = target.checked;
  showPickedLances();
});
window.addEventListener("pageshow", showPickedLances);

// Picking units: each box carries its unit's figures, and the totals follow what is ticked.
function addUpPick() {
  const ticked = [...document.querySelectorAll("[name=units]:checked")];
  for (const gauge of document.querySelectorAll("[data-measure]")) {
    const sum = ticked.reduce((total, box) => total + Number(box.dataset[gauge.dataset.measure]), 0);
    const total = Number(sum.toFixed(3));
    gauge.querySelector("strong").textContent = total.toLocaleString("en");
    gauge.querySelector(".badge").hidden = total <= Number(gauge.dataset.limit ?? Infinity);
  }
}
document.addEventListener("change", addUpPick);
window.addEventListener("pageshow", addUpPick);

// On a damage sheet, a section with no structure left is destroyed. Giving it structure again undoes only
// that: a "Destroyed" that somebody chose stays.
document.addEventListener("input", ({ target }) => {
  if (target.name?.startsWith("state-")) delete target.dataset.withStructure;
  const state = target.name?.startsWith("structure-") && target.form.elements[target.name.replace("structure", "state")];
  if (!state || target.value === "") return;
  // Critical hits come with damage to the structure.
  target.closest("section").querySelector("details")?.toggleAttribute("open", true);
  if (Number(target.value) === 0 && state.value !== "destroyed") {
    state.dataset.withStructure = state.value;
    state.value = "destroyed";
  } else if (Number(target.value) > 0 && state.dataset.withStructure) {
    state.value = state.dataset.withStructure;
    delete state.dataset.withStructure;
  }
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // Browsers withhold the clipboard from plain-HTTP sites; there the selection has to do.
  await navigator.clipboard?.writeText(input.value).then(() => { button.textContent = "Copied"; }, () => {});
});

// The emblem above the swatches tries on the chosen colour.
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".swatches input")) return;
  target.form.querySelector(".emblem").setAttribute("class", `emblem large colour-${target.value}`);
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  input.value = Math.min(Math.max(Number(input.value) + Number(button.dataset.step), input.min), input.max);
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// A change to the basket leaves the list of parts in place, so that a quick second tap is not lost.
document.addEventListener("htmx:afterSwap", () => {
  const held = [...document.querySelectorAll("#basket [name=remove]")].map(({ value }) => value);
  for (const badge of document.querySelectorAll(".wares [data-part]")) {
    const text = held.includes(badge.dataset.part) ? "In the basket" : "";
    if (badge.textContent !== text) badge.textContent = text;
  }
});

// Live pages: the stream says only which version the campaign is at, and htmx refetches the page.
(() => {
  const POLL_MS = 3000;
  const SILENCE_MS = 30000; // A stream sends the version at once, and again every 25 seconds.
  const region = () => document.getElementById("live");
  if (!region()) return;

  let stream = null;
  let connectedAt = 0;
  let heardAt = 0;
  let newest = 0;
  let isPressing = false;
  let kept = [];

  const refetch = () => htmx.trigger(region(), "stale");
  const showOffline = (isOffline) => { document.getElementById("offline").hidden = !isOffline; };
  const catchUp = () => {
    if (!isPressing && newest > Number(region().dataset.version)) refetch();
  };

  function connect() {
    stream?.close();
    [connectedAt, heardAt] = [Date.now(), 0];
    // A browser allows six connections to a host, so a hidden tab gives its own up.
    stream = document.hidden ? null : new EventSource(region().dataset.stream);
    stream?.addEventListener("message", (event) => {
      heardAt = Date.now();
      newest = Number(event.data);
      showOffline(false);
      // Every open page hears at once, and the next bidder's should be served first.
      setTimeout(catchUp, Number(region().dataset.wait));
    });
  }

  function tidyUp() {
    if (document.hidden) return;
    // Behind a proxy that buffers it, a stream is open and yet says nothing. Then the page polls.
    if (stream?.readyState === EventSource.OPEN && Date.now() - heardAt < SILENCE_MS) return catchUp();
    refetch();
    if (!stream || stream.readyState === EventSource.CLOSED || Date.now() - connectedAt > SILENCE_MS) connect();
  }

  function rememberInput() {
    const isTyped = (input) =>
      input.form?.querySelector("[role=alert]") ||
      (input.options ? !input.selectedOptions[0]?.defaultSelected && input.selectedIndex > 0
        : input.value !== input.defaultValue || input.checked !== input.defaultChecked);
    const inputs = [...region().querySelectorAll("input[id]:not([type=hidden]), select[id], textarea[id]")];
    const folds = [...region().querySelectorAll("details[id]")];
    const typed = inputs.filter(isTyped);
    // What was typed answers the page as it was, so the fields that say how it was must stay with it.
    const premises = typed.flatMap(({ form }) => [...(form?.querySelectorAll("[data-kept-while-typing]") ?? [])]);
    kept = [
      ...[...typed, ...premises].map(({ id, value, checked }) => [id, { value, checked }]),
      ...folds.map(({ id, open }) => [id, { open }]),
    ];
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target !== region()) return;
    if ([403, 404].includes(detail.xhr.status)) return window.location.replace(detail.xhr.responseURL); // No longer theirs to see.
    if (!detail.shouldSwap) return;
    if (!detail.serverResponse.includes('id="live"')) {
      detail.shouldSwap = false; // Signed out, or the page has led elsewhere.
      window.location.assign(detail.xhr.responseURL);
    } else if (isPressing || region().querySelector("[aria-busy]")) {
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
  document.addEventListener("htmx:afterOnLoad", ({ detail }) => showOffline(detail.xhr.status >= 500));
  document.addEventListener("htmx:sendError", () => showOffline(true));

  document.addEventListener("pointerdown", () => { isPressing = true; });
  for (const name of ["pointerup", "pointercancel"]) {
    document.addEventListener(name, () => setTimeout(() => { isPressing = false; catchUp(); }, 100));
  }
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("pagehide", () => stream?.close());
  setInterval(tidyUp, POLL_MS);
  connect();
})();
