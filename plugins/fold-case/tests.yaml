version: 1
cases:
  - normalize:
      STRASSE: strasse
      Straße: strasse
      ｓｔｒａｓｓｅ: strasse
      "CAFE\u0301": café
  - options: { drop_accents: true }
    normalize: { Café: cafe, が: が }
