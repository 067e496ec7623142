version: 1
cases:
  - classify: { code: unknown_column, message: there is no column profit }
    expect: { class: missing_domain_knowledge, action: revise_query }
  - classify: { code: timeout }
    expect: null
