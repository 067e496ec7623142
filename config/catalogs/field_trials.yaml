# The vocabulary of crop field trials, in English and Hungarian.
catalogs:
  field_trials:
    description: Measurements from crop field trials, one row for each measured value.
    view: safe.harmonized_observations_v1
    synonyms: [observation, record, measurement, rekord, megfigyelés, mérés]
    date_synonyms: [date, observation date, harvest date, sampling date, day, dátum, datum, időpont]
    year_synonyms: [year, season, harvest year, év, jahr]

    dimensions:
      plot_id:
        description: The plot in the field.
        synonyms: [plot, parcel, parcella]
        headers: [parc, parzelle]
      variety:
        description: The crop variety.
        synonyms: [cultivar, genotype, hybrid, fajta, genotípus, hibrid]
        headers: [gen, geno, var, entry, line, sorte]
      treatment:
        description: What was done to the plot.
        synonyms: [kezelés]
        headers: [treat, trt, behandlung]
      location:
        description: Where the trial was grown.
        synonyms: [site, farm, helyszín, termőhely]
        headers: [loc, place, field, station, hely, standort]
      replicate:
        description: Which repeat of the treatment.
        synonyms: [replication, ismétlés]
        headers: [rep, block, ism]
        secondary: true
    require_any: [plot_id, variety, treatment, location]
    # A column headed n_40_a holds replicate a of the treatment n_40.
    header_patterns:
      - '(?i)^(?<treatment>n[_ ]?\d+)[_ ](?<replicate>[a-z])$'
      - '(?i)^(?<treatment>n[_ ]?\d+)$'

    measures:
      yield:
        description: Harvested mass for each unit of area.
        unit: kg/ha
        # kg/parc is kept as it is: a plot's area is needed to convert it.
        units: [t/ha, dt/ha, kg/parc]
        min: 0
        max: 25000
        synonyms: [grain yield, harvest, crop output, termés, parcellatermés, hozam]
        headers: [yld, ertrag]
        except: [straw, stover, biomass, protein, oil, index]
      moisture:
        description: Water in the harvested grain.
        unit: "%"
        min: 0
        max: 100
        synonyms: [grain moisture, moisture content, water content, nedvesség, nedvességtartalom]
        headers: [moist, harvest moisture, feuchte]
        except: [soil]
      plant_height:
        description: The height of the plants.
        unit: cm
        units: [m, mm]
        min: 0
        max: 500
        synonyms: [height, növénymagasság, magasság]
        headers: [ht, wuchshöhe]
        except: [ear, cob]
    unit_aliases:
      kg_ha: kg/ha
      kgha: kg/ha
      kg ha-1: kg/ha
      t_ha: t/ha
      tha: t/ha
      t ha-1: t/ha
      tonnes/ha: t/ha
      tons/ha: t/ha
      kg_parc: kg/parc
      pct: "%"
      percent: "%"

    quality_synonyms:
      valid: [érvényes]
      warning: [figyelmeztetés]
      invalid: [érvénytelen, hibás]
      outlier_candidate: [outlier, kiugró]
      duplicate_candidate: [duplicate, duplikátum]
