// Values as people read them.

const NUMERIC_TYPE = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL|DOUBLE|FLOAT)[^[]*$/i;
const UNITS = ["bytes", "kB", "MB", "GB"];

/** @param {string} type */
export function isNumeric(type) {
  return NUMERIC_TYPE.test(type);
}

/**
 * A cell in full: no digit is rounded away.
 * @param {unknown} value
 */
export function exact(value) {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/**
 * A figure for a glance, with at most two decimals, or three digits when it is small.
 * @param {number} value
 */
export function rounded(value) {
  return value.toLocaleString(
    "en",
    Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 },
  );
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${rounded(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Never 0% or 100% unless it is exactly so.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  return milliseconds < 1000
    ? `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`
    : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** @param {number} bytes */
export function size(bytes) {
  const unit = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  return `${Number((bytes / 1000 ** unit).toPrecision(3))} ${UNITS[unit]}`;
}

/** @param {string} instant */
export function moment(instant) {
  return new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} identifier */
export function words(identifier) {
  return identifier.replaceAll("_", " ");
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
