sources:
	shops: { kind: sqlite, database: a.db }
