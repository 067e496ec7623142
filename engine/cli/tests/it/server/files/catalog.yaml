catalogs:
  trials:
    description: Trials.
    synonyms: [record]
    date_synonyms: [date]
    dimensions:
      plot_id: { synonyms: [plot] }
      variety: {}
    measures:
      yield: { unit: kg/ha, units: [t/ha], max: 25000, synonyms: [harvest] }
      moisture: { unit: "%" }
    unit_aliases: { t_ha: t/ha }
