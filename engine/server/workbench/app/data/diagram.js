// Tables as boxes, and each link as an arrow with the share of its keys that match.

import { svg } from "../dom.js";
import { percent } from "../format.js";
import { scroller } from "../table.js";

const BOX = { width: 170, height: 34 };
const STEP = { x: 280, y: 58 };
const MARGIN = 22;
const LONGEST_NAME = 24;

/** @typedef {{x: number, y: number}} Point */

/** @param {MeasuredLink} link */
export function linkTone({ match_rate }) {
  return match_rate === null ? "" : match_rate < 0.5 ? "fail" : match_rate < 1 ? "warn" : "pass";
}

/** @param {MeasuredLink[]} all */
export function diagram(all) {
  const links = all.filter((link) => link.from_table !== link.to_table);
  if (!links.length) return null;
  const places = layOut(links);
  const width = Math.max(...[...places.values()].map(({ x }) => x)) + BOX.width + MARGIN;
  const height = Math.max(...[...places.values()].map(({ y }) => y)) + BOX.height + MARGIN;
  const boxes = [...places].map(([name, { x, y }]) => {
    const text = name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name;
    return svg(
      "g",
      {},
      svg("title", {}, name),
      svg("rect", { x, y, rx: 6, ...BOX }),
      svg("text", { x: x + BOX.width / 2, y: y + BOX.height / 2 }, text),
    );
  });
  const pairs = Map.groupBy(links, (link) => JSON.stringify([link.from_table, link.to_table]));
  const arrows = [...pairs.values()].flatMap((parallel) =>
    parallel.map((link, index) => arrow(link, places, (index - (parallel.length - 1) / 2) * 20)),
  );
  const label = "Diagram of the links. The list below has the same facts.";
  return scroller(
    "Diagram of the links",
    svg("svg", { class: "diagram", width, height, role: "img", "aria-label": label }, arrows, boxes),
  );
}

/**
 * A table stands left of those that it refers to, and about level with those that refer to it.
 * @param {MeasuredLink[]} links
 */
function layOut(links) {
  /** @type {Map<string, number>} */
  const heights = new Map();
  const [outgoing, referrers] = [
    Map.groupBy(links, (link) => link.from_table),
    Map.groupBy(links, (link) => link.to_table),
  ];
  /** @type {(name: string) => number} */
  const heightOf = (name) => {
    if (!heights.has(name)) {
      // Set first, so that a cycle ends here.
      heights.set(name, 0);
      heights.set(
        name,
        Math.max(0, ...(outgoing.get(name) ?? []).map((link) => heightOf(link.to_table) + 1)),
      );
    }
    return heights.get(name) ?? 0;
  };
  const names = new Set(links.flatMap((link) => [link.from_table, link.to_table]));
  const columns = [...Map.groupBy(names, heightOf)].sort(([one], [other]) => other - one);
  /** @type {Map<string, Point>} */
  const places = new Map();
  columns.forEach(([, tables], column) => {
    const level = (/** @type {string} */ name) =>
      Math.min(...(referrers.get(name) ?? []).map((link) => places.get(link.from_table)?.y ?? Infinity));
    let y = MARGIN - STEP.y;
    for (const name of tables.toSorted((one, other) => level(one) - level(other) || 0)) {
      y = Math.max(y + STEP.y, Number.isFinite(level(name)) ? level(name) : 0);
      places.set(name, { x: MARGIN + column * STEP.x, y });
    }
  });
  return places;
}

/**
 * @param {MeasuredLink} link
 * @param {Map<string, Point>} places
 * @param {number} shift Keeps links between the same tables apart.
 */
function arrow(link, places, shift) {
  const [from, to] = [places.get(link.from_table), places.get(link.to_table)];
  if (!from || !to) return null;
  const way = to.x > from.x ? 1 : -1;
  const [x1, y1] = [from.x + (way > 0 ? BOX.width : 0), from.y + BOX.height / 2];
  const [x2, y2] = [to.x + (way > 0 ? 0 : BOX.width), to.y + BOX.height / 2];
  const gap = way * (STEP.x - BOX.width);
  // A link that passes other columns runs between their rows.
  const passes = Math.abs(x2 - x1) > Math.abs(gap);
  const [x, y] = [x1 + gap / 2, (passes ? y1 + STEP.y / 2 : (y1 + y2) / 2) + shift];
  const far = x2 - gap / 2;
  const route = `M${x1} ${y1} Q${x - gap / 4} ${y1} ${x} ${y} H${far} Q${far + gap / 4} ${y2} ${x2} ${y2}`;
  const rate = link.match_rate !== null && [
    svg("rect", { x: x - 21, y: y - 9, width: 42, height: 18, rx: 9 }),
    svg("text", { x, y }, percent(link.match_rate)),
  ];
  return svg(
    "g",
    { class: `link ${linkTone(link)} ${link.origin === "discovered" ? "proposed" : ""}` },
    svg("title", {}, `${link.from.join(", ")} → ${link.to.join(", ")}`),
    svg("path", { class: "line", d: route }),
    svg("path", { d: `M${x2 - 7 * way} ${y2 - 4} L${x2} ${y2} L${x2 - 7 * way} ${y2 + 4}` }),
    rate,
  );
}
