include: [config/catalog.yaml]
sources:
  vault: { kind: sqlite, database: vault.db }
  # Nothing is hidden here, so native queries are on.
  archive: { kind: sqlite, database: archive.db }
  notes: { kind: sqlite, database: notes.db }
datasets:
  closed:
    sources: [vault, archive, trials]
    hide: [vault.diary, vault.pet.pin]
  open:
    sources: [notes]
tools:
  pets: { kind: sqlite-sql, source: vault, description: Each zebra., statement: SELECT name FROM pet }
  ages: { kind: sql, dataset: closed, description: Each zebra's age., statement: SELECT zebra_age FROM vault.pet }
  any_vault_sql: { kind: sqlite-execute-sql, source: vault, description: Is skipped. }
auth:
  tokens:
    owner: { token: "${OWNER}", scopes: [admin], datasets: ["*"] }
    stranger: { token: "${STRANGER}", scopes: [admin], datasets: [open] }
    colleague: { token: "${COLLEAGUE}", scopes: [query], datasets: [closed] }
