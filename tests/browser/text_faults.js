/** Text that is cut short, with or without an ellipsis, and text that runs into other text. */
() => {
  /** Titles, names and summaries have any length. They may end in an ellipsis, once this many ems are shown. */
  const ENOUGH_EMS = 7;
  const LEAST_GAP_PX = 2;
  const faults = [];
  const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const ancestors = (element) =>
    element ? [element, ...(element === within ? [] : ancestors(element.parentElement))] : [];
  const shown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

  /** The lines of a text node, as far as they are in sight. */
  function linesOf(text) {
    const range = new Range();
    range.setStart(text, text.data.search(/\S/));
    range.setEnd(text, text.data.trimEnd().length);
    const name = text.data.trim().slice(0, 30);
    const outers = ancestors(text.parentElement).map((element) => ({ element, style: getComputedStyle(element) }));
    // Text for screen readers alone, and a strip that fades out to show that there is more.
    if (outers.some(({ style }) => style.clipPath !== "none" || style.maskImage !== "none")) return [];
    const em = parseFloat(outers[0].style.fontSize);
    const block = outers.find(({ style }) => !/^(inline|contents|ruby)/.test(style.display))?.element;
    const layer = outers.find(
      ({ style }) => /absolute|fixed|sticky/.test(style.position) || style.zIndex !== "auto",
    )?.element;
    // A line's box is higher than its letters.
    let lines = [...range.getClientRects()].map(({ left, right, top, bottom }) => {
      const middle = (top + bottom) / 2;
      return { left, right, top: middle - 0.4 * em, bottom: middle + 0.4 * em, name, block, layer };
    });
    let [across, down] = [true, true];
    for (const { element, style } of outers) {
      if (style.overflow !== "visible" && element !== document.body) {
        const edge = element.getBoundingClientRect();
        across &&= !/auto|scroll/.test(style.overflowX);
        down &&= !/auto|scroll/.test(style.overflowY);
        const beside = across && lines.some(({ left, right }) => left < edge.left - 1 || right > edge.right + 1);
        const beyond = down && lines.some(({ top, bottom }) => top < edge.top - 1 || bottom > edge.bottom + 1);
        const dotted = beyond ? style.webkitLineClamp !== "none" : style.textOverflow === "ellipsis";
        const room = edge.width * (beyond ? Number(style.webkitLineClamp) : 1);
        if ((beside || beyond) && !(dotted && room >= ENOUGH_EMS * em)) faults.push(`cut short: ${name}`);
        lines = lines
          .map((line) => ({ ...line, left: Math.max(line.left, edge.left), right: Math.min(line.right, edge.right) }))
          .filter(({ left, right, top, bottom }) => left < right && top > edge.top - 1 && bottom < edge.bottom + 1);
      }
      if (style.position === "fixed") break;
    }
    return lines;
  }

  const lines = [];
  const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    const parent = text.parentElement;
    const folded = parent.matches("details:not([open])");
    if (text.data.trim() && shown(parent) && !folded && !parent.closest("svg, textarea")) lines.push(...linesOf(text));
  }
  lines.sort((a, b) => a.top - b.top);
  lines.forEach((a, at) => {
    for (let next = at + 1, b; (b = lines[next])?.top < a.bottom - 2; next++) {
      const [first, second] = a.left < b.left ? [a, b] : [b, a];
      if (a.block !== b.block && a.layer === b.layer && second.left - first.right < LEAST_GAP_PX)
        faults.push(`touching: ${first.name} and ${second.name}`);
    }
  });

  // A closed list shows its choice in a box of the browser's, with an arrow at its end.
  const ARROW_PX = 16;
  const pen = document.createElement("canvas").getContext("2d");
  for (const select of [...within.querySelectorAll("select")].filter(shown)) {
    const { font, fontSize, paddingLeft, paddingRight } = getComputedStyle(select);
    const room = select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - ARROW_PX;
    const name = select.selectedOptions[0]?.text ?? "";
    pen.font = font;
    if (room < Math.min(pen.measureText(name).width, ENOUGH_EMS * parseFloat(fontSize)))
      faults.push(`cut short: ${name.slice(0, 30)}`);
  }
  return [...new Set(faults)];
};
