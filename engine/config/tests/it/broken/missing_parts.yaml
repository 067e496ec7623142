version: 2
include: [config/missing.yaml]
sources:
  pg: { kind: postgres }
  b: { database: b.db }
  c: [x]
