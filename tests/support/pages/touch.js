// What a finger would have trouble with on the open page: small or overlapping targets, and unreadable tabs.
() => {
  const LEAST_TARGET = 44, LEAST_LABEL = 12, ROUNDING = 0.5;
  const faults = [];
  const style = getComputedStyle;
  const named = (element) => element.outerHTML.replace(/\s+/g, " ").slice(0, 160);
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && style(element).clipPath === "none";
  const ancestor = (element, test) => element && (test(element) ? element : ancestor(element.parentElement, test));
  const isInline = (element) => style(element).display === "inline";

  // A link is in a sentence if ordinary words share its lines. A badge or a line underneath does not count.
  function isInSentence(link) {
    const wordsIn = (node) =>
      node.nodeType === Node.TEXT_NODE ? node.data
        : node.nodeType === Node.ELEMENT_NODE && !node.matches("a") && isInline(node) ? [...node.childNodes].map(wordsIn).join(" ") : "";
    if (!link.matches("a:not(.rule)") || !isInline(link)) return false;
    const block = ancestor(link, (each) => !isInline(each));
    return !block.matches("h1, h2, h3") && /\p{L}{2}/u.test([...block.childNodes].map(wordsIn).join(" "));
  }

  // A part of a damage diagram only scrolls to that section's card, which has full-size controls of its own.
  const isShortcut = (link) => link.matches("svg a[href^='#']");

  // A box is tapped by its label, and a link may reach further with an ::after that is laid over the page.
  function areaOf(target) {
    const label = target.matches("[type=checkbox], [type=radio]") && target.closest("label");
    const reach = style(target, "::after");
    if (!target.matches("a") || reach.content !== '""' || reach.position !== "absolute") {
      return { box: (label || target).getBoundingClientRect(), covers: label };
    }
    const holder = ancestor(target, (each) => style(each).position !== "static");
    const { x, y } = holder.getBoundingClientRect();
    const [left, top, width, height] = [reach.left, reach.top, reach.width, reach.height].map(parseFloat);
    return { box: new DOMRect(x + holder.clientLeft + left, y + holder.clientTop + top, width, height), covers: holder !== target && holder };
  }

  // A control may sit on top of a row that is one big link or label, and a bar that floats passes over everything.
  const isOnTopOf = (upper, lower) =>
    lower.covers && lower.covers.contains(upper.target) &&
    ancestor(upper.target, (each) => each === lower.covers || style(each).position !== "static") !== lower.covers;
  const layerOf = (target) => ancestor(target, (each) => ["fixed", "sticky"].includes(style(each).position));
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;

  const folds = [...document.querySelectorAll("details:not([open])")];
  for (const fold of folds) fold.open = true;
  const targets = [...document.querySelectorAll("a[href], button, summary, input, select, textarea")]
    .filter((target) => isShown(target) && !isShortcut(target))
    .map((target) => ({ target, isExempt: isInSentence(target), layer: layerOf(target), ...areaOf(target) }));
  for (const [index, one] of targets.entries()) {
    const { width, height } = one.box;
    if (!one.isExempt && Math.min(width, height) < LEAST_TARGET - ROUNDING) {
      faults.push(`small target, ${Math.round(width)} by ${Math.round(height)}, at ${named(one.target)}`);
    }
    const linesOf = ({ target, isExempt, box }) => (isExempt ? [...target.getClientRects()] : [box]);
    for (const other of targets.slice(index + 1)) {
      if (one.layer !== other.layer || !overlap(one.box, other.box) || isOnTopOf(one, other) || isOnTopOf(other, one)) continue;
      if (linesOf(one).some((line) => linesOf(other).some((otherLine) => overlap(line, otherLine)))) {
        faults.push(`overlapping targets at ${named(one.target)} and ${named(other.target)}`);
      }
    }
  }
  for (const fold of folds) fold.open = false;

  for (const tab of [...document.querySelectorAll(".nav a, .tabs a, .shelf-links a")].filter(isShown)) {
    const contents = new Range();
    contents.selectNodeContents(tab);
    const [label, box] = [contents.getBoundingClientRect(), tab.getBoundingClientRect()];
    if (parseFloat(style(tab).fontSize) < LEAST_LABEL) faults.push(`small label at ${named(tab)}`);
    if (label.left < Math.max(box.left, 0) - ROUNDING || label.right > Math.min(box.right, innerWidth) + ROUNDING) {
      faults.push(`label cut off at ${named(tab)}`);
    }
  }
  return faults;
}
