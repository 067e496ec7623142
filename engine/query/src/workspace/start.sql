SET GLOBAL max_expression_depth = {depth};
-- The first drops the groups of `LEFT JOIN … GROUP BY right.key HAVING …` when it can tell that nothing will match.
-- The second removes an outer join under `DISTINCT` whose columns an `IN` still needs.
SET GLOBAL disabled_optimizers = 'statistics_propagation, join_elimination';
