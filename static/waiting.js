// Keeps the number of things that wait on you at the front of the tab's title.
"use strict";

(() => {
  const POLL_MS = 30000;
  const MARK = /^\(\d+\)\u00a0/;
  const url = document.currentScript.dataset.url;

  let known = null;
  let coming = null;

  function show() {
    if (!known) return;
    const title = (known.count ? `(${known.count})\u00a0` : "") + document.title.replace(MARK, "");
    if (document.title !== title) document.title = title;
  }

  async function ask() {
    // Naming the version that we have makes the answer an empty 204 until something changes.
    const headers = known ? { "Stormcrow-Version": known.version } : {};
    try {
      const response = await fetch(url, { headers, redirect: "manual" });
      if (response.status === 200) {
        const answer = await response.json();
        if (!known || answer.version > known.version) known = answer;
        show();
      } else if (response.status === 404) {
        window.location.replace(window.location.pathname); // They were removed, or the campaign is gone.
      } else if (response.type === "opaqueredirect") {
        clearInterval(timer); // Signed out.
      }
    } catch {
      // Offline. The next poll will try again.
    }
  }

  // A live page hears of each change by its stream, but gives that up while it is hidden.
  const timer = setInterval(() => {
    if (document.hidden || !document.getElementById("live")) ask();
  }, POLL_MS);
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "live") return;
    const { waitingCount, version } = target.dataset;
    if (waitingCount) {
      // Home lists what waits, and the title must not disagree with it.
      known = { count: Number(waitingCount), version: Number(version) };
      return show();
    }
    // Every open page hears of a change at once, and their refetches should be served first.
    // One question covers all the changes that come before it is asked.
    coming ??= setTimeout(() => { coming = null; ask(); }, 1000 + Math.random() * 2000);
  });
  // A refetch brings the page's own title with it.
  new MutationObserver(show).observe(document.querySelector("title"), { childList: true });
  ask();
})();
