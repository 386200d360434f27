// Says so under anything that runs off to the side, and lets a keyboard scroll it.
addEventListener("DOMContentLoaded", () => {
  const cues = new Map();
  function mark(box) {
    const cut = box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 2;
    if (cut && !cues.has(box)) {
      const cue = Object.assign(document.createElement("p"), { className: "scroll-cue" });
      cue.textContent = "Scroll sideways for the rest →";
      box.after(cue);
      box.tabIndex = 0;
      cues.set(box, cue);
    } else if (!cut && cues.has(box)) {
      cues.get(box).remove();
      cues.delete(box);
    }
  }
  const boxes = document.querySelectorAll("main :is(pre, div, mjx-container)");
  const scrolling = [...boxes].filter((box) => /auto|scroll/.test(getComputedStyle(box).overflowX));
  const watcher = new ResizeObserver((changes) =>
    requestAnimationFrame(() => changes.forEach((change) => mark(change.target))),
  );
  scrolling.forEach((box) => watcher.observe(box));
  const all = () => scrolling.forEach(mark);
  addEventListener("load", () => Promise.resolve(window.MathJax?.startup?.promise).then(all));
});
