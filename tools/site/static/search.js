// Lists the PASSAGES that hold the most words of the query. found.js has patternFor.
addEventListener("DOMContentLoaded", () => {
  // How a question is put says nothing about its subject.
  const ASKING = new RegExp(
    "\\b(what|why|how|when|which|is|are|does|do|i|an?|the|of|to|in|and|or|vs|between|difference)\\b"
    + "|为什么|什么是|什么叫|是什么|什么|怎么样?|怎样|如何|请问|意思|区别|[的吗呢与有]|(?<!调)和", "g");
  const count = (text, word) => text.match(patternFor([word]))?.length ?? 0;
  const holds = (passage, word) => count(`${passage.heading} ${passage.text}`, word) > 0;

  const wordsOf = (query) => {
    const split = (text) => text.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}_]|(?<=\d)\.(?=\d))+/gu);
    const plain = query.normalize("NFKC").toLowerCase();
    return (split(plain.replace(ASKING, " ")) ?? split(plain) ?? []).flatMap((word) => {
      if (!/\p{sc=Han}/u.test(word)) return word.replace(/(?<=[a-z]{4})(ing|ed|ies|es|s|y)$/, "");
      if (PASSAGES.some((passage) => holds(passage, word))) return word;
      // Chinese has no spaces, so a run that is nowhere may be several words.
      const parts = new Intl.Segmenter("zh", { granularity: "word" }).segment(word);
      return [...parts].map((part) => part.segment).filter((part) => part.length > 1);
    });
  };

  const search = (words) => {
    const pattern = patternFor(words);
    // The share of a heading or a term that the query covers.
    const covered = (name) => 1 - name.replace(pattern, "").trim().length / name.length;
    const scored = PASSAGES.map((passage) => ({
      ...passage,
      held: words.filter((word) => holds(passage, word)).length,
      score: 8 * Math.max(0, ...passage.defines.map(covered)) ** 2 + 4 * covered(passage.heading)
        + Math.log1p(passage.text.match(pattern)?.length ?? 0),
    }));
    const most = Math.max(1, ...scored.map(({ held }) => held));
    return scored.filter(({ held }) => held === most).sort((a, b) => a.rank - b.rank || b.score - a.score);
  };

  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };

  const snippet = (text, pattern) => {
    const sentences = [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(text)];
    const first = Math.max(0, text.search(pattern));
    const start = Math.max(first - 100, sentences.findLast(({ index }) => index <= first)?.index ?? 0);
    const shown = text.slice(start, start + 220) + (text.length > start + 220 ? "…" : "");
    const parts = shown.split(new RegExp(`(${pattern.source})`, pattern.flags));
    return element("p", ...parts.map((part, place) => (place % 2 ? element("mark", part) : part)));
  };

  const query = new URLSearchParams(location.search).get("q") ?? "";
  const words = wordsOf(query), results = search(words);
  const marked = new URLSearchParams(words.map((word) => ["found", word]));
  document.querySelector("#query").value = query;
  document.querySelector("#nothing-found").hidden = !query || results.length > 0;
  document.querySelector("#search-results").append(...results.map(({ address, page, heading, text }) => {
    const link = element("a", page === heading ? page : `${page} › ${heading}`);
    link.href = address.replace("#", `?${marked}#`);
    return element("li", link, snippet(text, patternFor(words)));
  }));
});
