version: 1
cases:
  - { convert: { value: 1.5, from: t/ha, to: kg/ha }, expect: 1500 }
  - { convert: { value: 100, from: g m⁻², to: tonnes per hectare }, expect: 1 }
  - { convert: { value: 1, from: lb/ac, to: kg/ha }, expect: 1.120851156194456 }
  - { convert: { value: 1, from: mile, to: km }, expect: 1.609344 }
  - { convert: { value: 43560, from: sq ft, to: acres }, expect: 1 }
  - { convert: { value: 1, from: m3, to: L }, expect: 1000 }
  - { convert: { value: 1, from: mm, to: L/m2 }, expect: 1 }
  - { convert: { value: 90, from: min, to: h }, expect: 1.5 }
  - { convert: { value: 212, from: °F, to: °C }, expect: 100 }
  - { convert: { value: 0, from: °C, to: K }, expect: 273.15 }
  - { convert: { value: 9, from: °F/h, to: °C/h }, expect: 5 }
  - { convert: { value: 1, from: Mg, to: mg }, expect: 1000000000 }
  - { convert: { value: 15, from: g/kg, to: "%" }, expect: 1.5 }
  - { convert: { value: 1, from: kg, to: m }, error: "`kg` (mass) cannot be converted to `m` (length)" }
  - { convert: { value: 1, from: t/ha, to: t }, error: cannot be converted }
  - { convert: { value: 1, from: g/kg, to: mL/L }, error: cannot be converted }
  - { convert: { value: 1, from: ton, to: kg }, error: has no one size }
  - { convert: { value: 1, from: sack, to: kg }, error: "`sack` is not known" }
  - options: { define: { sack: 50 kg } }
    convert: { value: 40, from: sacks/ha, to: t/ha }
    expect: 2
