// Marks what was searched for. A CSS highlight leaves the page's elements as they are.
const patternFor = (words) => new RegExp(words.map((word) => {
  const literal = word.replace(/[^\p{L}\p{N}]/gu, ".");
  if (/\p{sc=Han}/u.test(word)) return literal;
  // A short word must be whole, or TP would find TPR.
  return `(?<![a-z\\d])${literal}${word.length > 3 ? "[a-z]*" : "s?(?![a-z\\d])"}`;
}).join("|"), "giu");

{
  const words = new URLSearchParams(location.search).getAll("found").filter(Boolean);
  if (words.length) {
    const marks = new Highlight(), pattern = patternFor(words);
    const texts = document.createTreeWalker(document.querySelector("article"), NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode());) {
      for (const { 0: word, index } of text.data.matchAll(pattern)) {
        marks.add(new StaticRange({
          startContainer: text, startOffset: index, endContainer: text, endOffset: index + word.length,
        }));
      }
    }
    CSS.highlights.set("found", marks);
  }
}
