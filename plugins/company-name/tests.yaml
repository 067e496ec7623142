version: 1
cases:
  - normalize:
      The Mill & Stone Co., Ltd.: mill and stone
      MILL AND STONE LIMITED: mill and stone
      Mühle GmbH & Co. KG: muhle
      Mill Holdings Inc: mill holdings
      M.S.T. S.p.A.: mst
      Lotus Spa: lotus spa
      Limited: limited
  - options: { suffixes: [holdings] }
    normalize: { Mill Holdings Inc: mill }
