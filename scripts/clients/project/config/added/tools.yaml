# The conformance suite calls the `test_` tools by name.
tools:
  shop_by_id:
    kind: sqlite-sql
    source: shops
    description: One shop.
    statement: SELECT shop_id, name FROM shop WHERE shop_id = ?
    parameters: [{ name: id, type: string, description: Such as shopid_1. }]
  test_simple_text:
    kind: sqlite-sql
    source: shops
    description: Gives one row.
    statement: SELECT 'text' AS word
  test_error_handling:
    kind: sqlite-sql
    source: shops
    description: Always fails.
    statement: SELECT * FROM no_such_table
  test_tool_with_progress:
    kind: sql
    dataset: retail
    description: Reads two stores, and so takes several steps.
    statement: SELECT count(*) AS reviews FROM ratings.review JOIN shops.shop ON shop_ref = shop_id
