// What the page says of itself.

const MEANINGS = {
  Term: "A word or a phrase. Its other spellings count as it.",
  Neighbour: "A term that occurs near another more often than chance would have it.",
  Topic: "A small set of terms, most of which are each other’s neighbours. A document may have many topics, or none.",
  Variation: "A topic that is a facet or a rewording of a main topic. It is listed under that one.",
  Theme: "A broad subject, described by its phrases. A document has one at each level, or counts as Other.",
  ...(codes.length && { Code: "A category that this report’s author defined. A document may have several, or none." }),
  Share: "The part of the documents that something has. Blank documents are not counted, nor undated ones in a trend.",
  ...(data.fields.length && {
    Typical:
      "Commoner in a group than in the other documents, by Fisher’s exact test. Of all that is listed, about one in " +
      "twenty at most is expected to be chance (Benjamini and Hochberg’s correction).",
  }),
};

const SEARCHES = {
  "cuba spain": "Both words, in any case, with or without accents. Plurals are other words.",
  '"civil war"': "The words side by side.",
  "immigra*": "Any word that starts so.",
  "navy OR army": "Either word.",
  "bank NOT river": "One word and not the other.",
};

const textHeld = () =>
  data.whole
    ? `has the whole text of ${counted(data.whole, "document")}`
    : `${isQuoting ? "quotes" : "does not quote"} the documents`;

function about() {
  const held = [
    data.part && [
      "It counts only the documents with ",
      own(data.part),
      ". Themes, topics and neighbours were found in the whole corpus.",
    ],
    isQuoting
      ? "It quotes passages, with their documents’ ids, titles and dates. Share it as you would the documents."
      : "It has no passages, titles or ids of documents.",
    data.whole > 0 && `It ${textHeld()}.`,
    data.fields.length > 0 && [
      "It has the values of ",
      joined(
        data.fields.map(({ name }) => own(name)),
        ", ",
      ),
      ".",
    ],
    isQuoting &&
      !isAllWhole &&
      "The lower a topic’s rank, the fewer passages it has. A term that is in no passage is not a link.",
    "A pyramid has a term’s closest neighbours, not all of them.",
    data.stale && "Documents were added or removed since the topics and neighbours were found.",
    ...data.leftOut.map((part) => `To stay small, it leaves out ${part}.`),
  ];
  const glossary = (entries, tag) =>
    el(
      "dl",
      Object.entries(entries).map(([word, is]) => [el("dt", el(tag, word)), el("dd", is)]),
    );
  const key = (name) => el("kbd", name);
  return el(
    "div.prose",
    heading("About", "About this report"),
    section(
      "What is in this file",
      "",
      el(
        "ul",
        held.map((each) => each && el("li", each)),
      ),
    ),
    section("What the words mean", "", glossary(MEANINGS, "span")),
    section("Searching", "", glossary(SEARCHES, "code")),
    section(
      "Keys",
      "",
      el(
        "p",
        key("/"),
        " goes to the search box, and ",
        key("Enter"),
        " searches. ",
        key("↓"),
        " and ",
        key("↑"),
        " choose a suggested term.",
      ),
      data.map &&
        el(
          "p",
          "On the map, ",
          key("+"),
          " and ",
          key("-"),
          " zoom, the arrows pan, ",
          key("n"),
          " and ",
          key("p"),
          " choose a label, and ",
          key("Enter"),
          " opens it.",
        ),
    ),
  );
}

const footer = () => [
  data.leftOut.length > 0 && el("p", `To stay small, this file leaves out ${data.leftOut.join("; ")}.`),
  el("p", `Made with cooc-graph. This page works offline, and ${textHeld()}.`),
];
