sources:
  a: { kind: sqlite, database: a.db }
  a: { kind: sqlite, database: b.db }
