version: 1
cases:
  - normalize:
      Dr. José O'Neil: jose oneil
      ONEIL, Jose: jose oneil
      Ann Lee, Ph.D.: ann lee
      Lee, Ann, Jr.: ann lee jr
      Anne-Marie  Sørensen: anne marie sorensen
      A. Lee: a lee
      Mrs Lee: mrs lee
      "?": null
  - options: { drop_middle_names: true }
    normalize: { Ann Marie Lee: ann lee }
