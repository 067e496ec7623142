catalogs:
  samples:
    view: water.samples
    dimensions:
      station: { required: true }
    measures:
      nitrate: { unit: mg/L, units: [µg/L], min: 0, max: 500 }
