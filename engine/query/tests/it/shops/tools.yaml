sources:
  town: { kind: sqlite, database: town.db }
  web: { kind: duckdb, database: web.duckdb }
datasets:
  shops:
    sources: [town, web]
    links:
      - { from: web.review.shop_id, to: town.shop.shop_id, normalize: strip-prefix }
      - { from: web.visit.shop, to: town.shop.shop_id, normalize: strip-prefix }
      - { from: web.click.listing, to: web.listing.code, normalize: strip-prefix }
    columns:
      town.shop.county:
        extract: { from: about, pattern: ' in ([^,]+), UK' }
        values: { Yorkshire: [Yorks] }
      town.shop.opened: { type: date }
      town.parcel.net: { unit: kg }
      town.parcel.box: { unit: g }
