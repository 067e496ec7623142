// Finds the place in a statement that an error speaks of.

/**
 * By its line and column, or else by the first name that it quotes.
 * @param {string} sql
 * @param {Failure} failure
 * @returns {Mistake[]}
 */
export function locate(sql, { message, hint }) {
  const text = hint ? `${message}\n${hint}` : message;
  const [, line, column] = /line (\d+), column (\d+)/i.exec(message) ?? [];
  if (line && column) {
    const lines = sql.split("\n");
    const before = [
      ...lines.slice(0, Number(line) - 1),
      [...(lines[Number(line) - 1] ?? "")].slice(0, Number(column) - 1).join(""),
    ];
    const from = Math.max(Math.min(before.join("\n").length, sql.trimEnd().length - 1), 0);
    return [{ from, to: from + (/^(\w+|.)/s.exec(sql.slice(from))?.[0].length ?? 0), message: text }];
  }
  const name = /[`"]([^`"]+)[`"]/.exec(message)?.[1];
  const found = name && new RegExp(`(?<!\\w)${name.replace(/[^\w\s]/g, "\\$&")}(?!\\w)`, "i").exec(sql);
  return found ? [{ from: found.index, to: found.index + found[0].length, message: text }] : [];
}
