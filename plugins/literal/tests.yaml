version: 1
cases:
  - extract:
      "{'wifi': u'free', 'lot': True, 'fee': None}": { wifi: free, lot: true, fee: null }
      '["a", 1.5]': [a, 1.5]
      "(1, 2,)": [1, 2]
      "['a'": null
      "__import__('os')": null
  - options: { as: boolean, path: parking.lot }
    extract:
      '{"parking": "{''lot'': True}"}': true
      '{"parking": "None"}': null
  - options: { as: list, separator: "," }
    extract:
      "['Bars', \"Joe's\"]": [Bars, Joe's]
      Bars, Cafes: [Bars, Cafes]
      "['Bars', 'Ca": null
  - options: { as: integer, path: "1" }
    extract: { "[1, 9007199254740993]": 9007199254740993 }
