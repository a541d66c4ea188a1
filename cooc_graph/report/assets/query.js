// The language of searches. This is the twin of cooc_graph/search, and tests hold the two to the same answers.

const MOST_WORDS = 200;
const MOST_CHARACTERS = 5000;
const OPERATORS = ["OR", "NOT", "AND"];
const TOKEN = /["“”„«»＂「」][^"“”„«»＂「」]*["“”„«»＂「」]|[^\s"“”„«»＂「」]+/gu;
// A run of characters that each stand between tabs, or a word. A * that is followed by more of it is punctuation.
const WORD = /((?:\t\S\t)+|[^\s*]+)(\*+(?![^\s*]))?/gu;
const IGNORED = /[\u0300-\u036f\u00ad\ufe00-\ufe0f]/g;
const OPTIONAL_MARKS = /[\u064b-\u065f\u0670\u0640\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u093c]/g;
const RESPELLED = {
  ...{ ø: "o", ł: "l", đ: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", ς: "σ" },
  ...{ "\u02bc": "'", "\u0671": "\u0627", "\u06cc": "\u064a", "\u06a9": "\u0643", "\u0901": "\u0902" },
};
// Scripts in which a match may start or end at any character: those with no spaces, and Korean.
const FOUND_ANYWHERE =
  /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u{20000}-\u{323af}\uac00-\ud7a3]/gu;

// What a character is sought as: letters or digits, a space if it is in no word, or nothing.
function plain(character) {
  if (!character.replace(IGNORED, "")) return "";
  if (!/[\p{L}\p{Mn}\p{Mc}\p{Nd}]/u.test(character)) return " ";
  const bare = character
    .normalize("NFKD")
    .toUpperCase() // On the way, ß becomes ss.
    .toLowerCase()
    .replace(IGNORED, "")
    .replace(OPTIONAL_MARKS, "")
    .replace(/./gu, (letter) => RESPELLED[letter] ?? letter)
    .normalize("NFC");
  return bare === character ? bare : [...bare].map(plain).join("");
}

const foldings = new Map();
function foldCharacter(character) {
  if (!foldings.has(character)) foldings.set(character, plain(character).replace(FOUND_ANYWHERE, "\t$&\t"));
  return foldings.get(character);
}

// Text as a search reads it: words with no case and no accents, and white space for all that is between them.
const fold = (text) =>
  text
    .normalize("NFC")
    .replace(/[^a-zA-Z0-9 \x80-\uffff]/g, " ")
    .replace(/[^\0-\x7f]/gu, foldCharacter)
    .toLowerCase();

// A phrase is one word, or several with only spaces and punctuation between them. It is null if `token` has none.
function phraseOf(token) {
  const words = [...token.split("*").map(fold).join("*").matchAll(WORD)];
  if (!words.length) return null;
  const isPrefix = ([, word, star]) => Boolean(star) && !word.includes("\t");
  const source = words.map((word) => word[1].trim() + (isPrefix(word) ? "\\S*" : "(?!\\S)")).join("\\s+");
  return {
    words: words.map((word) => word[1].replaceAll("\t", "") + (isPrefix(word) ? "*" : "")),
    // Any text that has the phrase has this, which is many times quicker to look for.
    clue: words.map((word) => word[1].trim()).reduce((a, b) => (b.length > a.length ? b : a)),
    pattern: new RegExp(`(?<!\\S)${source}`, "g"),
  };
}

class QueryError extends Error {}

// A text matches if it has a phrase from each group of `required`, and none of `excluded`.
function parseQuery(typed) {
  if ([...typed].length > MOST_CHARACTERS)
    throw new QueryError(`A search has at most ${number(MOST_CHARACTERS)} characters.`);
  const misplaced = (word) =>
    new QueryError(
      `${word} needs a word or phrase ${word === "NOT" ? "after it, and cannot follow OR" : "on each side"}. ` +
        `To look for the word itself, write it as ${word.toLowerCase()}.`,
    );
  const query = { required: [], excluded: [] };
  let [group, operator, words] = [[], "", 0];
  for (const token of typed.match(TOKEN) ?? []) {
    const bare = token.replace(/^[()]+|[()]+$/g, "");
    const phrase = phraseOf(token);
    if (OPERATORS.includes(bare)) {
      if ((bare !== "NOT" && !group.length) || (operator && `${operator} ${bare}` !== "AND NOT")) throw misplaced(bare);
      operator = bare;
    } else if (phrase) {
      if (operator === "NOT") group = query.excluded;
      else if (operator !== "OR") query.required.push((group = []));
      group.push(phrase);
      [operator, words] = ["", words + phrase.words.length];
    }
  }
  if (operator) throw misplaced(operator);
  if (!words) throw new QueryError('This search has no letters or digits. Give words, "a phrase" or a prefix*.');
  if (words > MOST_WORDS) throw new QueryError(`A search has at most ${MOST_WORDS} words.`);
  return query;
}

function matches(query, folded) {
  const has = ({ clue, pattern }) => folded.includes(clue) && folded.search(pattern) >= 0;
  return query.required.every((group) => group.some(has)) && !query.excluded.some(has);
}

// The start and the end of each sought phrase in a text, in order. Of two that overlap, the first counts, or the longer.
function spansIn(query, text) {
  const folded = fold(text);
  const found = query.required
    .flat()
    .flatMap(({ pattern }) =>
      [...folded.matchAll(pattern)].map((match) => [match.index, match.index + match[0].length]),
    )
    .sort((a, b) => a[0] - b[0] || b[1] - a[1]);
  // Letters are taken with their marks, since folding may make one longer or shorter.
  const letters = text.matchAll(/[^][\p{M}\u1160-\u11ff]*/gu);
  let [start, end, foldedEnd] = [0, 0, 0];
  const reach = (place) => {
    while (foldedEnd <= place && end < text.length) {
      const [letter] = letters.next().value;
      [start, end] = [end, end + letter.length];
      foldedEnd += letter.length === 1 && letter < "\x80" ? 1 : fold(letter).length;
    }
  };
  const spans = [];
  for (const [first, last] of found) {
    if (first < foldedEnd) continue;
    reach(first);
    const origin = start;
    reach(last - 1);
    spans.push([origin, end]);
  }
  return spans;
}
