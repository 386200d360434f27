// What a reader would trip over: faint text (by WCAG AA), and whatever is cut off with no cue.
async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const flaws = new Set(), brief = (it) => `${it.tagName} ${it.textContent.trim().slice(0, 40)}`;
  const rgba = (colour) => {
    const [r, g, b, a = 1] = colour.match(/[\d.]+/g).map(Number);
    return [...[r, g, b].map((n) => (colour.startsWith("color(") ? n : n / 255)), a];
  };
  const over = (top, under) => [0, 1, 2].map((at) => top[at] * top[3] + under[at] * (1 - top[3]));
  const behind = (it) => (it ? over(rgba(getComputedStyle(it).backgroundColor), behind(it.parentElement)) : [1, 1, 1]);
  const light = (rgb) =>
    rgb.map((n) => (n <= 0.04045 ? n / 12.92 : ((n + 0.055) / 1.055) ** 2.4))
      .reduce((sum, n, at) => sum + n * [0.2126, 0.7152, 0.0722][at], 0.05);

  if (document.documentElement.scrollWidth > innerWidth) flaws.add("the page is too wide");
  for (const it of document.querySelectorAll(":is(main, .odds) *:not(mjx-container *)")) {
    if (!it.checkVisibility({ visibilityProperty: true, opacityProperty: true }) || it.offsetWidth <= 1) continue;
    const style = getComputedStyle(it);
    if ([...it.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) {
      const paper = behind(it), ratio = light(over(rgba(style.color), paper)) / light(paper);
      if (Math.max(ratio, 1 / ratio) < 4.5) flaws.add(`faint: ${it.className} ${style.color} ${brief(it)}`);
    }
    const cut = style.overflowX !== "visible" && it.scrollWidth > it.clientWidth + 2;
    if (cut && !it.nextElementSibling?.matches(".scroll-cue")) flaws.add(`cut off: ${brief(it)}`);
    if (cut && innerWidth < 640 && it.querySelector("table")) flaws.add(`columns hidden: ${brief(it)}`);
    if (it.tagName === "IMG" && innerWidth < 640 && !it.closest("a, .figure:has(.enlarge)")) flaws.add(`small: ${it.alt}`);
  }
  return [...flaws];
}
