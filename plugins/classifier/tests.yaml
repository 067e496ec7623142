version: 1
cases:
  - classify: { code: syntax_error, sql: SELEC 1, message: syntax error at or near "SELEC" }
    expect: { class: syntax, action: revise_query }
  - classify: { code: syntax_error, sql: "SELECT 1 LIMIT 5, 10", message: 'syntax error at or near ","' }
    expect: { class: dialect, action: rewrite_dialect }
  - classify: { code: syntax_error, sql: "SELEC 'LIMIT 5, `10`'", message: syntax error }
    expect: { class: syntax }
  - classify: { code: query_failed, sql: SELECT julianday(day) FROM t, message: Scalar Function with name julianday does not exist! }
    expect: { class: dialect, action: rewrite_dialect }
  - classify:
      code: unknown_table
      message: there is no table `shop`
      tables: [{ name: retail.shops, columns: [city] }]
    expect: { class: wrong_table, action: inspect_schema, hint: "the nearest in the schema: retail.shops" }
  - classify:
      code: query_failed
      message: Referenced column "citty" not found in FROM clause!
      tables: [{ name: retail.shops, columns: [city] }]
    expect: { class: wrong_column, action: inspect_schema, hint: "the nearest in the schema: retail.shops.city" }
  - classify: { code: unknown_column, sql: SELECT 1 FROM t WHERE city = "Leeds", message: there is no column `Leeds` }
    expect: { class: dialect, hint: double quotes make a name; write the text as 'Leeds' }
  - classify: { code: join_match, message: 0 of 318 reviews matched a shop }
    expect: { class: join_key_mismatch, action: normalize_keys }
  - classify: { code: fan_out }
    expect: { class: contract_violation, action: revise_query }
  - classify: { code: not_read_only }
    expect: { class: contract_violation, action: stop }
  - classify: { code: unknown_value }
    expect: { class: missing_domain_knowledge, action: look_up_values }
  - classify: { code: source_unavailable }
    expect: { class: environment, action: retry }
  - classify: { code: query_failed, message: something new }
    expect: null
  - options:
      rules:
        - { when: { code: unknown_column, message: PROFIT }, class: missing_domain_knowledge, action: search_knowledge, hint: see margins }
    classify: { code: unknown_column, message: there is no column `profit` }
    expect: { class: missing_domain_knowledge, action: search_knowledge, hint: see margins }
  - options: { rules: [{ when: {}, class: typo, action: stop, hint: x }] }
    classify: {}
    error: unknown variant `typo`
