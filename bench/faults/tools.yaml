version: 1
include: [config/catalogs/field_trials.yaml]
store:
  url: "${STATE_URL:}"
limits:
  query_time: ${PATIENCE}s
  question_time: ${PATIENCE}s
models:
  default: { url: "${MODEL_URL}", model: scripted, stream: false, retries: 0 }
sources:
  shops: { kind: mongodb, uri: "${MONGO_URL}", database: faults }
  ratings: { kind: postgres, url: "${POSTGRES_URL}" }
  staff: { kind: sqlite, database: data/staff.db }
  sales: { kind: duckdb, database: data/sales.duckdb }
datasets:
  retail:
    description: Edition EDITION.
    sources: [shops, ratings, staff, sales]
    links:
      - { from: ratings.review.shop_ref, to: shops.shop.shop_id, normalize: strip-prefix }
      - { from: staff.clerk.shop, to: shops.shop.shop_id, normalize: strip-prefix }
      - { from: sales.sale.shop, to: shops.shop.shop_id, normalize: strip-prefix }
  trials:
    sources: [safe]
tools:
  review:
    kind: postgres-sql
    source: ratings
    description: One review, in edition EDITION.
    statement: SELECT id, rating FROM review WHERE id = $1
    parameters:
      - { name: id, type: integer, description: Its id. }
