// Cell addresses such as C7 and A4:F60.

/**
 * @param {string} text
 * @returns {Area | null}
 */
export function parseArea(text) {
  const [, first, top, last = first, bottom = top] =
    /^([a-z]{1,3})([1-9]\d{0,8})(?::([a-z]{1,3})([1-9]\d{0,8}))?$/i.exec(text.trim()) ?? [];
  if (!first || !last) return null;
  return { top: Number(top), left: columnNumber(first), bottom: Number(bottom), right: columnNumber(last) };
}

/**
 * @param {Area} area
 * @param {number} row
 * @param {number} column
 */
export function holds({ top, left, bottom, right }, row, column) {
  return row >= top && row <= bottom && column >= left && column <= right;
}

/**
 * The range that has these two cells at opposite corners.
 * @param {Area} one
 * @param {Area} other
 */
export function rangeBetween(one, other) {
  const corner = (/** @type {typeof Math.min} */ pick) =>
    letters(pick(one.left, other.left)) + pick(one.top, other.top);
  return `${corner(Math.min)}:${corner(Math.max)}`;
}

/** @param {string} name */
function columnNumber(name) {
  return [...name.toUpperCase()].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

/**
 * @param {number} column
 * @returns {string}
 */
function letters(column) {
  return column ? letters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : "";
}
