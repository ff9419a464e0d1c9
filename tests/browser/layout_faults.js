/** What makes a page scroll sideways, controls that are cut off or too small, and broken words. */
(width) => {
  const faults = [];
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  const within = document.querySelector("dialog[open]") ?? document;
  if (within.scrollWidth > within.clientWidth) faults.push("the dialog scrolls sideways");
  for (const control of within.querySelectorAll("a, button, input, select, textarea, summary, label")) {
    const box = control.getBoundingClientRect();
    if (box.width < 2 || !control.checkVisibility({ visibilityProperty: true })) continue;
    const name = control.textContent.trim().slice(0, 30) || control.outerHTML.slice(0, 80);
    if (control.matches("input.grow") && box.width < 64) faults.push(`too narrow to type in: ${name}`);
    let [across, down] = [true, true];
    for (let outer = control.parentElement; outer; outer = outer.parentElement) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(outer);
      const edge = outer.getBoundingClientRect();
      across &&= !/auto|scroll/.test(overflowX) && textOverflow !== "ellipsis";
      down &&= !/auto|scroll/.test(overflowY);
      const beside = box.left < edge.left - 1 || box.right > edge.right + 1;
      const beyond = box.top < edge.top - 1 || box.bottom > edge.bottom + 1;
      if ((across && overflowX !== "visible" && beside) || (down && overflowY !== "visible" && beyond))
        faults.push(`cut off: ${name}`);
    }
    if (across && (box.left < -1 || box.right > width + 1)) faults.push(`off the screen: ${name}`);
    const texts = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
    for (let text; !control.matches("textarea, .card") && (text = texts.nextNode());) {
      const range = new Range();
      range.selectNode(text);
      const words = range.getBoundingClientRect();
      let shortened = false;
      for (let each = text.parentElement; control.contains(each); each = each.parentElement) {
        const { textOverflow, position } = getComputedStyle(each);
        shortened ||= textOverflow === "ellipsis" || (position === "absolute" && each !== control);
      }
      if (words.width && !shortened && (words.left < box.left - 1 || words.right > box.right + 1))
        faults.push(`too narrow for its words: ${name}`);
    }
  }
  const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    for (const { 0: word, index } of text.data.matchAll(/(?<![\w/.:])[A-Za-z]{2,12}(?![\w/])/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, ...rest] = range.getClientRects();
      if (
        rest.some(({ top }) => top > first.top + 4) &&
        text.parentElement.checkVisibility() &&
        text.parentElement.offsetWidth > 1
      )
        faults.push(`a broken word: ${word}`);
    }
  }
  return [...new Set(faults)];
};
