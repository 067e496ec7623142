// Draws a figure with Chart.js.

import { h } from "../dom.js";
import { capital } from "../format.js";

/** @import { ChartConfiguration } from "chart.js" */
/** @import { Figure } from "./shape.js" */

const COLOURS = ["#2a9484", "#d98a2b", "#5b7bd5", "#c4588a", "#8a9a35", "#8c6bc8"];
// One grey that reads on both the light and the dark ground.
const GRID = "#8883";
const LONGEST_LABEL = 26;

/** @param {Figure} figure */
export async function chart(figure) {
  await import("chart.js");
  // The library's single-file build sets a global.
  const { Chart } = /** @type {typeof import("chart.js")} */ (/** @type {unknown} */ (globalThis));

  const title = `${capital(figure.measure)} by ${figure.across}`;
  const canvas = h("canvas", {
    role: "img",
    "aria-label": `${title}, as a ${figure.kind} chart. The table has the same values.`,
  });
  const frame = h("div", { class: "chart" }, canvas);
  if (figure.kind === "bar" && !figure.isUpright) {
    frame.style.height = `${48 + figure.labels.length * (14 + 14 * figure.series.length) + (figure.series.length > 1 ? 32 : 0)}px`;
  }
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const drawn = new Chart(canvas, configuration(figure, inkColour()));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    drawn.options = configuration(figure, inkColour()).options ?? {};
    drawn.update();
  });
  return h("figure", { class: "stack tight" }, h("figcaption", { class: "quiet small" }, title), frame);
}

function inkColour() {
  return getComputedStyle(document.body).color;
}

/**
 * @param {Figure} figure
 * @param {string} color
 * @returns {ChartConfiguration}
 */
function configuration({ kind, isUpright, labels, series, across, measure }, color) {
  const isScatter = kind === "scatter";
  const liesFlat = kind === "bar" && !isUpright;
  const showsSign = kind === "bar" && series.length === 1;
  const datasets = series.map(({ name, values }, index) => ({
    label: name,
    data: isScatter ? values.map((y, row) => ({ x: Number(labels[row]), y: y ?? NaN })) : values,
    backgroundColor: showsSign ? values.map((value) => COLOURS[Number(value) < 0 ? 1 : 0]) : COLOURS[index],
    borderColor: COLOURS[index],
    borderWidth: kind === "line" ? 2 : 0,
    borderRadius: 3,
    pointRadius: isScatter || labels.length < 40 ? 3 : 0,
  }));
  const shortened = (/** @type {string | number} */ index) => {
    const text = labels[Number(index)] ?? "";
    return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
  };
  const valueAxis = (/** @type {string} */ text) => ({
    ticks: { color },
    grid: { color: GRID },
    border: { display: false },
    title: { display: isScatter, text, color },
  });
  const labelAxis = {
    ticks: { color, callback: shortened, maxRotation: 0, autoSkipPadding: liesFlat ? 0 : 16 },
    grid: { display: false },
    border: { color: GRID },
  };
  return {
    type: kind,
    data: { labels: isScatter ? undefined : labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: liesFlat ? "y" : "x",
      interaction: {
        intersect: false,
        mode: isScatter ? "nearest" : "index",
        axis: liesFlat ? "y" : undefined,
      },
      plugins: { legend: { display: series.length > 1, labels: { color, boxWidth: 12 } } },
      scales: liesFlat
        ? { x: valueAxis(measure), y: labelAxis }
        : { x: isScatter ? valueAxis(across) : labelAxis, y: valueAxis(measure) },
    },
  };
}
