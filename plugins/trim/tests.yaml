version: 1
cases:
  - normalize:
      " #A-7 ": A-7
      "\u00A0\u200B42\t": "42"
      "“x y”": x y
      "-7": "-7"
      ".7": ".7"
      " # ": null
  - options: { marks: "._" }
    normalize: { _7.: "7", "#7": "#7" }
