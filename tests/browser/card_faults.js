/** What is wrong with these cards. A size that the engine cannot read leaves a card with none, or with its picture's. */
(selector) => {
  const cards = [...document.querySelectorAll(selector)].filter((card) => card.getClientRects().length);
  const faults = cards.flatMap((card) => {
    const { left, right } = card.getBoundingClientRect();
    const [width, height] = [card.offsetWidth, card.offsetHeight];
    if (width < 16 || width > 200 || height < 16 || height > 4 * width) return `a card is ${width} by ${height}`;
    if (left < -1 || right > innerWidth + 1) return "a card is off the screen";
    return card.querySelector("img")?.naturalWidth ? [] : "a card has no picture";
  });
  const inSight = cards.some((card) => {
    card.scrollIntoView({ block: "center" });
    const { left, top, width } = card.getBoundingClientRect();
    return card.contains(document.elementFromPoint(left + width / 2, top + width / 2));
  });
  return [...new Set(inSight ? faults : [...faults, "no card is in sight"])];
};
