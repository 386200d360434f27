// On a phone the contents are a drawer, which must get out of the way of what was chosen.
addEventListener("click", (event) => event.target.closest("dialog a[href]")?.closest("dialog").close());

// Maths and figures move the page as they arrive, so find a passage again once they have.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const passage = /^#passage-\d+$/.test(location.hash) && document.querySelector(location.hash);
  if (passage) passage.scrollIntoView({ block: "center", behavior: "instant" });
});
