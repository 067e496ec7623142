sources:
  shops: { kind: mongodb, uri: "${MONGO_URL}", database: "${DATABASE}" }
  reviews: { kind: postgres, url: "${POSTGRES_URL}" }
  staff: { kind: sqlite, database: staff.db }
  cluster: { kind: trino, url: "${TRINO_URL}" }
datasets:
  local:
    sources: [shops, reviews, staff]
    links:
      - { from: reviews.review.shop_ref, to: shops.shop.shop_id, normalize: strip-prefix }
  on_trino:
    sources: [shops, reviews, cluster]
    links:
      - { from: reviews.review.shop_ref, to: shops.shop.shop_id, normalize: strip-prefix }
    trino:
      source: cluster
      catalogs: { shops: "${DATABASE}_mongo.${DATABASE}", reviews: "${DATABASE}_postgres" }
limits:
  query_time: 5min
