SET GLOBAL max_expression_depth = {depth};
-- It drops the groups of `LEFT JOIN … GROUP BY right.key HAVING …` when it can tell that nothing will match.
SET GLOBAL disabled_optimizers = 'statistics_propagation';
