version: 1
cases:
  - extract:
      2,534 stars: 2534
      1.2k: 1200
      −$3.5 million: -3500000
      (1,200): -1200
      12 500 kg: 12500
      1,23,456: 123456
      .5: 0.5
      5 m: 5
      A4 paper: null
      3 of 5: null
      none: null
  - extract: { "12.500,00": 12500, "1,250": 1.25 }
    assumption: a comma as the decimal mark, because of 12.500,00
  - extract: { "1,250": 1250 }
    assumption: a point as the decimal mark
  - extract: { "1,250": null, "1,5": 1.5, "2.5": 2.5 }
    assumption: left empty
  - options: { as: integer, followed_by: star }
    extract: { "2,534 stars and 17 forks": 2534, 4.5 stars: null }
  - options: { as: text }
    extract: { "9,007,199,254,740,993.10": "9007199254740993.10" }
  - options: { no_multipliers: true }
    extract: { 300K: 300 }
