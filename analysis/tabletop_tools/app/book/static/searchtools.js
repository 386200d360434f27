// Takes the place of Sphinx's search, which has no excerpts on a page that is opened from a file.
// PASSAGES, from searchindex.js, holds [page, its title, section, id, text] for every passage,
// and LOOKUPS holds [name, link] for whatever a look-up page knows.
addEventListener("DOMContentLoaded", () => {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const words = query.toLowerCase().match(/\d+(?:[.,]\d+)+|[\p{L}\p{N}_]+/gu) ?? [];
  const stems = words.map((word) => (word.length > 3 ? word.replace(/e?s$/, "") : word));
  const patterns = stems.map((stem) => new RegExp(`(?<![\\p{L}\\p{N}])${stem.replaceAll(".", "\\.")}`, "giu"));
  const count = (text) => patterns.map((pattern) => (text.match(pattern) ?? []).length);
  const make = (tag, text = "") => Object.assign(document.createElement(tag), { textContent: text });
  document.querySelectorAll("input[name=q]").forEach((input) => (input.value = query));
  if (!words.length) return;

  // A section scores for all its passages, and is shown by the best of them.
  const sections = new Map();
  for (const [page, title, section, id, text] of PASSAGES) {
    const [inText, inHeading] = [count(text), count(`${title} ${section}`)];
    if (!inText.some(Boolean) || inText.some((n, at) => !n && !inHeading[at])) continue;
    const score = inText.reduce((sum, n) => sum + Math.sqrt(Math.min(n, 2)), 0) * Math.min(1, text.length / 80);
    const key = `${page} ${section}`;
    const found = sections.get(key) ?? { total: 3 * inHeading.filter(Boolean).length, score: -1 };
    found.total += score;
    if (score > found.score) Object.assign(found, { score, page, title, section, id, text });
    sections.set(key, found);
  }

  function excerpt(text) {
    const first = Math.min(...patterns.map((it) => text.search(it)).filter((at) => at >= 0));
    const start = first < 90 ? 0 : text.indexOf(" ", first - 90) + 1;
    const cut = (start ? "… " : "") + text.slice(start, start + 260) + (text[start + 260] ? " …" : "");
    const paragraph = make("p");
    cut.split(new RegExp(`(${patterns.map((it) => it.source).join("|")})`, "iu"))
      .forEach((piece, at) => paragraph.append(at % 2 ? make("mark", piece) : piece));
    return paragraph;
  }

  const list = Object.assign(make("ul"), { className: "search" });
  for (const [name, href] of LOOKUPS.filter(([name]) => count(name).every(Boolean)).slice(0, 3)) {
    list.appendChild(make("li")).append(Object.assign(make("a", `Look up the odds: ${name}`), { href }));
  }
  const rank = (it) => (it.page === "data.html" ? it.total / 100 : it.total); // It is a list of files.
  for (const it of [...sections.values()].sort((a, b) => rank(b) - rank(a)).slice(0, 40)) {
    const link = make("a", it.section === it.title ? it.title : `${it.title} › ${it.section}`);
    link.href = `${it.page}?highlight=${encodeURIComponent(stems.join(" "))}#${it.id}`;
    list.appendChild(make("li")).append(link, excerpt(it.text));
  }
  const summary = list.children.length ? "The best matches come first." : `Nothing matches “${query}”.`;
  document.getElementById("search-results").append(make("p", summary), list);
});
