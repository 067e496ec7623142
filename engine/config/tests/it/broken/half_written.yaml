sources:
  a: { kind: sqlite, database: a.db
