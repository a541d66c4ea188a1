// The data that contents.py wrote, with its numbers turned into references.

const data = JSON.parse(document.getElementById("data").textContent);

const termsByNumber = [];
for (const [key, [name, documents, ...others]] of Object.entries(data.terms)) {
  const [pyramid, spread] = [data.pyramids[key], data.spreads[key]];
  termsByNumber[key] = { name, documents, forms: [name, ...others], pyramid, spread, topics: [] };
}
const terms = Object.values(termsByNumber).sort((a, b) => b.documents - a.documents);

// A source is a document: its id, date and title, its cell and the values of its fields, and perhaps its whole text.
const sources = new Map();
function addSource(number, [id, date, title, cell, ...values]) {
  if (!sources.has(number)) sources.set(number, { number, id, date, title, cell, values, passages: [] });
  return sources.get(number);
}
for (const [key, row] of Object.entries(data.sources ?? {})) addSource(Number(key), row);

// Every second one of a passage's parts is marked.
function addPassage([number, ...parts], subject) {
  const passage = { source: sources.get(number), parts, subject };
  passage.source.passages.push(passage);
  return passage;
}

// A subject is a topic, a theme or a code. `members` are those of its documents that are here in full.
function subjectOf(kind, row) {
  const subject = Object.assign(row, { kind, members: [] });
  return Object.assign(subject, { passages: row.passages.map((passage) => addPassage(passage, subject)) });
}
const topics = data.topics.map((row) =>
  Object.assign(subjectOf("topic", row), {
    terms: row.terms.map((key) => termsByNumber[key]),
    themes: [],
    variations: [],
  }),
);
const themes = data.themes.map((row) =>
  Object.assign(subjectOf("theme", row), { topics: row.topics.flatMap((place) => topics[place] ?? []) }),
);
const codes = data.codes.map((row) => subjectOf("code", row));
const examples = new Map(Object.entries(data.examples).map(([name, row]) => [name, addPassage(row)]));

const byId = (subjects) => new Map(subjects.map((subject) => [subject.id, subject]));
const [topicsById, themesById, codesById] = [topics, themes, codes].map(byId);
const termsByName = new Map(terms.map((term) => [term.name, term]));

for (const topic of topics) {
  for (const term of topic.terms) term.topics.push(topic);
  topic.main = topicsById.get(topic.variant_of);
  topic.main?.variations.push(topic);
}
for (const theme of themes) for (const topic of theme.topics) topic.themes.push(theme);

const isMain = (topic) => !topic.main;
const mainTopics = topics.filter(isMain);
const subthemes = (parent) => themes.filter((theme) => theme.parent === (parent?.id ?? null));
const lineage = (theme) => (theme ? [...lineage(themesById.get(theme.parent)), theme] : []);

// The topic with this id or this rank.
const findTopic = (typed) => topicsById.get(typed) ?? topics.find((topic) => `${topic.rank}` === typed.trim());

const relatedTo = (topic) =>
  topic.related.filter(([place]) => topics[place]).map(([place, shared]) => ({ topic: topics[place], shared }));

// Calls `use(place, count)` for each count in a list that has -n for a run of n zeros.
function forEachCount(tally, use) {
  let place = 0;
  for (const count of tally) {
    if (count < 0) place -= count;
    else use(place++, count);
  }
}

// The edges among a topic's first terms, as [place, earlier place, strength].
function linksOf(topic) {
  const pairs = [];
  for (let later = 1; pairs.length < topic.links.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) pairs.push([later, earlier, topic.links[pairs.length] / 9]);
  }
  return pairs;
}

// The documents that are here in full, in reading order. They are there once `unpackTexts` is done.
const wholeSources = [];
async function unpackTexts() {
  const subjects = [...codes, ...themes, ...topics];
  const unpack = (batch) => {
    const binary = atob(batch);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
  };
  const rows = (await Promise.all(data.texts.map(unpack))).flat().sort((a, b) => a[0] - b[0]);
  for (const [number, row, text, places] of rows) {
    const source = Object.assign(addSource(number, row), { text, subjects: places.map((place) => subjects[place]) });
    for (const subject of source.subjects) subject.members.push(source);
    wholeSources.push(source);
  }
}
