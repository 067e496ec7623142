version: 1
cases:
  - normalize:
      shopid_7: "7"
      shopref_7: "7"
      shop_ref-7: "7"
      SHOP7: "7"
      "7": "7"
      "Order #12": "12"
      kundé_7: "7"
      s3_shop_9: "9"
  # What follows the label is kept, so that different keys stay different.
  - normalize:
      shop_007: "007"
      shop_-7: "-7"
      line_7_1: "7_1"
      line_1_7: "1_7"
      user_ab_c: ab_c
      7a: 7a
      shop: shop
      "": ""
  - normalize:
      ab0e8400-e29b-41d4-a716-446655440000: ab0e8400-e29b-41d4-a716-446655440000
      user-ab0e8400-e29b-41d4-a716-446655440000: ab0e8400-e29b-41d4-a716-446655440000
  - options: { prefixes: [S, "S-"] }
    normalize: { S-7: "7", S7: "7", T-7: T-7 }
  - options: { prefix: S }
    normalize: {}
    error: unknown field `prefix`
