// Puts nodes on a grid, where no two labels can overlap, with those that are joined close together.
// The same nodes and links always give the same picture.

const TRIES_A_NODE = 1200;
const MOST_TRIES = 150_000;

function chance() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** One long link costs less than two of half its length, so most links end up short. */
function strain(x, y, heading) {
  const length = Math.sqrt(Math.sqrt(x * x + y * y));
  if (!heading) return length;
  const [east, south] = [x - heading[0], y - heading[1]];
  const isBackwards = x * heading[0] + y * heading[1] < 0;
  return length + Math.sqrt(Math.sqrt(east * east + south * south)) + Number(isBackwards);
}

/**
 * `links` are `{from, to, weight, heading}`, where a heading is the `[x, y]` step that it would like.
 * Returns a map from each key to its cell.
 */
export function onGrid(keys, links, { columns, rows, staggered = false }) {
  const random = chance();
  const cells = new Array(columns * rows).fill(null);
  const xOf = (cell) => (cell % columns) + (staggered ? (Math.floor(cell / columns) % 2) / 2 : 0);
  const yOf = (cell) => Math.floor(cell / columns);
  const nodes = keys.map((key, cell) => (cells[cell] = { key, cell, x: xOf(cell), y: yOf(cell), links: [] }));
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  for (const { from, to, weight, heading } of links) {
    byKey.get(from).links.push({ other: byKey.get(to), weight, heading });
    byKey.get(to).links.push({ other: byKey.get(from), weight, heading: heading?.map((step) => -step) });
  }

  const cost = (node) => {
    if (!node) return 0;
    // A slight pull to the middle keeps the unconnected from straying.
    let sum = 0.03 * (Math.abs(node.x - (columns - 1) / 2) + Math.abs(node.y - (rows - 1) / 2));
    for (const { other, weight, heading } of node.links) sum += weight * strain(other.x - node.x, other.y - node.y, heading);
    return sum;
  };
  const put = (node, cell) => {
    cells[cell] = node;
    if (node) [node.cell, node.x, node.y] = [cell, xOf(cell), yOf(cell)];
  };
  const near = (value, reach, size) => Math.max(0, Math.min(size - 1, Math.round(value + (random() * 2 - 1) * reach)));

  const tries = Math.min(MOST_TRIES, TRIES_A_NODE * nodes.length);
  for (let done = 0; done < tries; done++) {
    const heat = 1.2 * 0.01 ** (done / tries);
    const node = nodes[Math.floor(random() * nodes.length)];
    const anchor = node.links[Math.floor(random() * node.links.length * 1.5)]?.other ?? node;
    const [from, to] = [node.cell, near(anchor.y, 2, rows) * columns + near(anchor.x, 2, columns)];
    const displaced = cells[to];
    if (displaced === node) continue;
    const before = cost(node) + cost(displaced);
    put(displaced, from);
    put(node, to);
    if (cost(node) + cost(displaced) - before > -heat * Math.log(random())) {
      put(displaced, to);
      put(node, from);
    }
  }
  return new Map(nodes.map(({ key, x, y }) => [key, { x, y }]));
}

export const scaled = (cells, width, height) =>
  new Map([...cells].map(([key, { x, y }]) => [key, { x: x * width, y: y * height }]));

/** Remembers the last answer of `work`, for as long as its arguments read the same. */
export function remembered(work) {
  let [asked, answer] = [];
  return (...given) => {
    const question = JSON.stringify(given);
    if (question !== asked) [asked, answer] = [question, work(...given)];
    return answer;
  };
}
