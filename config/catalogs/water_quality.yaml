# The vocabulary of river and lake monitoring. Add it to `include` in tools.yaml to use it.
catalogs:
  water_quality:
    description: Samples from rivers and lakes, one row for each measured value.
    view: water.samples
    synonyms: [sample, reading, observation, measurement]
    date_synonyms: [date, sampled, sample date, collected]
    year_synonyms: [year]

    dimensions:
      station:
        description: Where the sample was taken.
        synonyms: [site, sampling point]
        required: true
      water_body:
        description: The river or lake.
        synonyms: [river, lake, stream]
      layer:
        description: How deep the sample was taken.
        values: { surface: [top], bottom: [bed] }

    measures:
      nitrate:
        unit: mg/L
        units: [µg/L]
        min: 0
        max: 500
        headers: [no3]
      dissolved_oxygen:
        unit: mg/L
        min: 0
        max: 25
        synonyms: [oxygen]
        headers: [do, o2]
        except: [demand, saturation]
      temperature:
        unit: °C
        units: [°F]
        min: -2
        max: 45
        synonyms: [water temperature]
        headers: [temp]
        except: [air]
    unit_aliases: { mg_l: mg/L, ug_l: µg/L, ug/l: µg/L, deg_c: °C, deg_f: °F, c: °C, f: °F }
