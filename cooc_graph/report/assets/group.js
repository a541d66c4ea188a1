// The group of documents to which the reader has narrowed the page, and every count within it. See fields.py.

const cells = data.cells.map(([size, period, ...choices]) => ({ size, period, choices }));
const cellsHavePeriods = cells.some((cell) => cell.period >= 0);
const condition = (field, choice) => `${field.name}=${choice}`;

// Null for all documents. `has` says which cells are in it, `picked` has the places of its choices in each field.
let group = null;

// A document is in the group if, in each field that `conditions` name, it has one of their values.
function narrowTo(conditions) {
  const picked = data.fields.map((field) =>
    field.choices.flatMap((choice, i) => (conditions.includes(condition(field, choice)) ? i : [])),
  );
  const chosen = data.fields.map((field, i) => ({ field, choices: picked[i].map((place) => field.choices[place]) }));
  const known = chosen.flatMap(({ field, choices }) => choices.map((choice) => condition(field, choice)));
  if (JSON.stringify(known) === JSON.stringify(group?.conditions ?? [])) return;
  const has = cells.map((cell) => meets(cell, picked));
  group = !known.length
    ? null
    : {
        conditions: known,
        picked,
        has,
        size: cells.reduce((sum, cell, i) => sum + has[i] * cell.size, 0),
        name: chosen
          .flatMap(({ field, choices }) => (choices.length ? `${field.name} = ${choices.join(" or ")}` : []))
          .join(" and "),
        counts: new Map(),
        typical: new Map(),
      };
}

const meets = (cell, picked) =>
  picked.every((places, i) => !places.length || places.some((place) => cell.choices[i].includes(place)));

// How many documents have each choice of one field, among those that the other fields' choices leave.
function choiceCounts(field) {
  const others = data.fields.map((_, i) => (group && i !== field ? group.picked[i] : []));
  const counts = data.fields[field].choices.map(() => 0);
  for (const cell of cells)
    if (meets(cell, others)) for (const place of cell.choices[field]) counts[place] += cell.size;
  return counts;
}

const groupSize = () => group?.size ?? data.totals.written;
const inGroup = (source) => !group || group.has[source.cell];

// The documents of a subject or a term. It is undefined if there was no room for its counts by group.
function countOf(item) {
  if (!group) return item.documents;
  if (item.spread && !group.counts.has(item)) {
    let sum = 0;
    forEachCount(item.spread, (cell, count) => (sum += group.has[cell] * count));
    group.counts.set(item, sum);
  }
  return group.counts.get(item);
}

// Within a group, those that it has, the largest first, as `--where` lists them.
const present = (items) => (group ? items.filter((item) => countOf(item) > 0) : items);
const ordered = (items) => (group ? present(items).sort((a, b) => countOf(b) - countOf(a) || a.rank - b.rank) : items);

// A row for each period, with a share of null if it has no documents. Null if there is no exact trend to show.
function trendOf(subject) {
  if (data.periods.length < 2 || (group && !(cellsHavePeriods && subject.spread))) return null;
  const rows = data.periods.map(([period, total]) => ({ period, total: group ? 0 : total, documents: 0 }));
  const add = (cell, key, count) =>
    group.has[cell] && cells[cell].period >= 0 && (rows[cells[cell].period][key] += count);
  if (group) {
    cells.forEach(({ size }, cell) => add(cell, "total", size));
    forEachCount(subject.spread, (cell, count) => add(cell, "documents", count));
  } else {
    forEachCount(subject.trend, (place, count) => (rows[place].documents = count));
  }
  return rows.map((row) => ({ ...row, share: row.total ? row.documents / row.total : null }));
}

// Those of all the themes, main topics, terms or codes that are commoner in the group than in the rest.
function typicalOf(items) {
  const [m, n] = [group.size, data.totals.written - group.size];
  if (!group.typical.has(items)) {
    const tested = items.filter((item) => item.documents && !item.isRest);
    const rows = tested
      .filter((item) => item.spread)
      .map((item) => ({ item, a: countOf(item), b: item.documents - countOf(item) }));
    const found = m && n ? surelyMore(rows, m, n, items === terms ? data.totals.terms : tested.length) : [];
    group.typical.set(
      items,
      found.map(({ item, a, b }) => ({ item, share: a / m, rest: b / n })),
    );
  }
  return group.typical.get(items);
}

// A term and its neighbours in tiers of frequency, from the top down. Strength runs from 0 to 1.
function tiersOf(term) {
  const near = term.pyramid.map((both) => ({ term: termsByNumber[Math.floor(both / 10)], strength: (both % 10) / 9 }));
  const tiers = data.tiers.map(([least, name]) => ({ least, name, members: [] })).reverse();
  for (const member of [{ term, strength: 1 }, ...near]) {
    tiers.find((tier) => tier.least <= countOf(member.term))?.members.push(member);
  }
  return tiers.filter((tier) => tier.members.length);
}
