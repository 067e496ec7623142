version: 1
cases:
  - rewrite: SEL name FROM shops
    expect: SELECT name FROM shops
  - rewrite: SELECT name FROM shops
    expect: null
