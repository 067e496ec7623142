// Columns that are mapped as one: the same column of tables that look alike, and the columns of a wide
// table that differ only in the year or the group that they stand for.

/** @typedef {{block: Block, column: ColumnMapping}} Member */
/** @typedef {[Member, ...Member[]]} ColumnSet */

/** @param {ColumnMapping} column */
export function standsFor({ date, year, dimensions }) {
  return [date ?? year, ...Object.values(dimensions)].filter(Boolean).join(", ");
}

/**
 * The blocks that look alike, each group with its sets of columns.
 * @param {Block[]} blocks
 * @param {boolean} joinsWideColumns
 */
export function groupsOf(blocks, joinsWideColumns) {
  const keyOf = (/** @type {ColumnMapping} */ column) =>
    JSON.stringify([
      joinsWideColumns && standsFor(column) ? null : column.column,
      meaningOf(column),
      column.measure_from,
      column.unit_from,
      column.decimal,
      column.date_order,
      column.fill_down,
      column.fill_basis,
    ]);
  const alike = Map.groupBy(blocks, (block) => [...new Set(block.type_suggestions.map(keyOf))].join());
  return [...alike.values()].map((group) => {
    const members = group.flatMap((block) => block.type_suggestions.map((column) => ({ block, column })));
    const sets = /** @type {ColumnSet[]} */ ([
      ...Map.groupBy(members, ({ column }) => keyOf(column)).values(),
    ]);
    return { blocks: /** @type {[Block, ...Block[]]} */ (group), sets };
  });
}

/**
 * The server rejects a field that belongs to another role, and a unit that does not fit the measure.
 * @param {ColumnSet} set
 * @param {Partial<ColumnMapping>} change
 */
export function editsOf(set, change) {
  return set.map(({ block: { block_id }, column }) => ({
    block_id,
    column: column.column,
    ...(change.semantic_role ? {} : meaningOf(column)),
    ...(change.canonical_measure && { measure_from: null }),
    ...(change.canonical_measure && column.canonical_measure && { unit: null }),
    ...(change.unit && { unit_from: null }),
    ...change,
  }));
}

/**
 * The fields that every edit replaces.
 * @param {ColumnMapping} column
 */
function meaningOf({ semantic_role, type_override, canonical_measure, canonical_dimension, unit }) {
  return { semantic_role, type_override, canonical_measure, canonical_dimension, unit };
}
