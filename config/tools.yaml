# yaml-language-server: $schema=tools.schema.json
# The demo: invented shops in SQLite, and their reviews and sales in DuckDB.
version: 1

# What uploaded spreadsheets may hold. Their observations are the source `safe`.
include: [config/catalogs/field_trials.yaml]

sources:
  shops: { kind: sqlite, database: data/shops.db }
  ratings: { kind: duckdb, database: data/ratings.duckdb }

datasets:
  retail:
    description: Shops in the north of England, with their products, reviews and sales, and any uploaded field trials.
    sources: [shops, ratings, safe]
    calendar: { fiscal_year_starts: april }
    links:
      # Reviews say shopref_7 where shops say shopid_7, and sales say SKU-101 for product 101.
      - { from: ratings.review.shop_ref, to: shops.shop.shop_id, normalize: strip-prefix }
      - { from: ratings.sale.sku, to: shops.product.product_id, normalize: strip-prefix }
    columns:
      # The city and the county exist only inside each shop's description.
      shops.shop.city:
        extract: { from: description, pattern: ' in ([^,]+), ' }
        synonyms: [town]
        values: { Saint Helens: [St. Helens] }
      shops.shop.county:
        extract: { from: description, pattern: ', ([^,.]+)\.$' }
      shops.product.weight: { unit: g }
      # Stored as text, in three formats.
      ratings.review.posted: { type: date }
      ratings.review.rating: { synonyms: [stars, score] }
    metrics:
      revenue: { sql: "sum(ratings.sale.unit_price * ratings.sale.quantity)" }
      average sale: { sql: "revenue / count(ratings.sale.sale_id)" }
      # Counted each quarter, so a period's stock is that of its last count.
      stock: { sql: "sum(shops.stocktake.on_hand)", over_time: last }
    terms:
      open shop: { sql: "shops.shop.is_open = 1" }
      closed shop: { sql: "shops.shop.is_open = 0" }
