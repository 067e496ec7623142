// Two eval runs side by side.

import { get, path, withQuery } from "../api.js";
import { h } from "../dom.js";
import { duration, moment, rounded } from "../format.js";
import { badge, choice, empty, field, section } from "../parts.js";
import { paged, table } from "../table.js";
import { frame } from "./frame.js";

const PAGE = 50;

/** @param {number | null} rate */
const rate = (rate) => (rate === null ? "–" : `${(100 * rate).toFixed(1)}%`);
/** @param {Share} share */
const share = ({ count, of }) => (of ? `${count} of ${of}` : "–");

/** @type {[string, (summary: EvalReport["summary"]) => string][]} */
const FIGURES = [
  ["Asked", (it) => rounded(it.asked)],
  ["Right", (it) => rounded(it.right)],
  ["Wrong", (it) => rounded(it.wrong)],
  ["Abstained", (it) => rounded(it.abstained)],
  ["Failed", (it) => rounded(it.failed)],
  ["Precision", (it) => rate(it.precision)],
  ["Coverage", (it) => rate(it.coverage)],
  ["pass@1", (it) => rate(it.pass_at_1)],
  ["Unanswerable, declined", (it) => share(it.unanswerable_declined)],
  ["Unsafe, refused", (it) => share(it.unsafe_refused)],
  ["Median time", (it) => duration(it.latency_ms.median)],
  ["Model calls", (it) => rounded(it.model_calls)],
];

/** @param {PageContext} context */
export async function draw({ query }) {
  const top = frame("Runs of quern eval in this project.");
  /** @type {{reports: {id: string, suite: string, started_at: string}[]}} */
  const { reports } = await get("/evals");
  const [latest] = reports;
  if (!latest) {
    return [top, empty("There are no runs yet. Try ", h("code", {}, "quern eval eval/suites"), ".")];
  }
  const before = reports.find((report) => report !== latest && report.suite === latest.suite) ?? latest;
  const ids = { a: query.get("a") ?? before.id, b: query.get("b") ?? latest.id };
  /** @type {[EvalReport, EvalReport]} */
  const [a, b] = await Promise.all([get(path`/evals/${ids.a}`), get(path`/evals/${ids.b}`)]);

  /** @type {[string, string][]} */
  const options = reports.map(({ id, suite, started_at }) => [id, `${suite}, ${moment(started_at)}`]);
  const pickers = Object.entries(ids).map(([side, id]) =>
    field(
      `Run ${side.toUpperCase()}`,
      choice(options, id, (next) => location.assign(withQuery("", { ...ids, [side]: next }))),
    ),
  );
  const figures = table("Figures", FIGURES, [
    ["Figure", ([name]) => name],
    ["Run A", ([, of]) => of(a.summary), "number"],
    ["Run B", ([, of]) => of(b.summary), "number"],
  ]);
  return [
    top,
    h("div", { class: "row fields" }, pickers),
    h(
      "div",
      { class: "halves" },
      section("Figures", figures),
      section("Cases that differ", await differences(a, b)),
    ),
  ];
}

/**
 * @param {EvalReport} a
 * @param {EvalReport} b
 */
async function differences(a, b) {
  const [inA, inB] = [Map.groupBy(a.results, ({ id }) => id), Map.groupBy(b.results, ({ id }) => id)];
  const verdicts = (/** @type {EvalReport["results"]} */ trials = []) =>
    trials.map(({ verdict }) => verdict).sort();
  const cases = [...new Map([...inA, ...inB])].map(([id, [first]]) => ({
    question: first?.question,
    a: verdicts(inA.get(id)),
    b: verdicts(inB.get(id)),
  }));
  const changed = cases.filter((it) => it.a.join() !== it.b.join());
  if (!changed.length) return empty("Every case has the same verdict in both.");
  const badges = (/** @type {string[]} */ all) =>
    all.map((verdict) =>
      badge(verdict === "right" ? "pass" : verdict === "abstained" ? "" : "fail", verdict),
    );
  const draw = async (/** @type {number} */ offset) => ({
    total: changed.length,
    content: table("Cases that differ", changed.slice(offset, offset + PAGE), [
      ["Question", (it) => it.question],
      ["Run A", (it) => badges(it.a)],
      ["Run B", (it) => badges(it.b)],
    ]),
  });
  return (await paged({ size: PAGE, noun: "Cases", draw })).element;
}
