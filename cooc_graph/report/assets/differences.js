// What is typical of a group. This is the twin of explore/differences.py, and tests hold it to `cooc-graph compare`.

const SIGNIFICANCE = 0.05;

// The log of p from Fisher's exact test, two-sided, for `a` of `m` documents against `b` of `n` others.
function fisher(a, m, b, n) {
  const size = a + b;
  const least = Math.max(0, size - n);
  const weights = [0]; // Each hypergeometric probability, from its ratio to the one before.
  for (let count = least; count < Math.min(size, m); count++) {
    weights.push(weights.at(-1) + Math.log(((m - count) * (size - count)) / ((count + 1) * (n - size + count + 1))));
  }
  const logSum = (logs) => {
    const most = logs.reduce((x, y) => Math.max(x, y));
    return most + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - most), 0));
  };
  return logSum(weights.filter((weight) => weight <= weights[a - least] + 1e-9)) - logSum(weights);
}

// Of `rows`, each with `a` of `m` and `b` of `n`, those with a larger first share that is not chance, the surest first.
// p is corrected for `tested` rows (Benjamini and Hochberg). Any that are not among `rows` count as no evidence.
function surelyMore(rows, m, n, tested = rows.length) {
  const ordered = rows
    .map((row) => ({ ...row, logP: Math.round(fisher(row.a, m, row.b, n) * 1e9) / 1e9 }))
    .sort((x, y) => x.logP - y.logP);
  const last = ordered.findLastIndex((row, i) => (Math.exp(row.logP) * tested) / (i + 1) <= SIGNIFICANCE);
  return ordered.slice(0, last + 1).filter(({ a, b }) => a * n > b * m);
}
