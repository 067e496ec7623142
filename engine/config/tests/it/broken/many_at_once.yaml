sources:
  shops: { kind: sqlite, databse: shops.db }
  ratings: { kind: duck, database: ratings.duckdb }
  billing: { kind: postgres, host: db, port: 99999, database: billing }
  staff: { kind: mongodb, uri: "${QUERN_NEVER_SET}" }
datasets:
  retail:
    sources: [shops, ratings, biling]
    links:
      - { from: ratings.review.shop_ref, to: shop_id, normalise: strip-prefix }
    columns:
      shops.shop.city: { extract: { from: description }, type: timestmp }
limits: { query_time: soon }
dataset: {}
