# The Hungarian that the planner knows. Accents are optional, here and in questions.
version: 1
decimal_mark: ","

cues:
  ask: [mi, mik, milyen, mennyi, mekkora, mutasd, mutass, listázd, sorold, add meg, adj, számold, számolj, keresd,
        kérem, írd ki]
  which: [melyik, melyek, mely, melyiknek, melyikben, ki, kik]
  how_many: [hány, hány darab]
  filler: [a, az, meg, fel, nekem, kérlek, összesen, van, vannak, volt, voltak, található, találhatók, elérhető,
           is, érték, értéke, értéket, db, darab, pedig, szerepel, lévő]
  a: [egy, valamilyen]
  all: [összes, mind]
  in: [mellett, esetén, során]
  that: [ahol, amely, amelyek, amelyik, aki, akik, ami, amik, amelynek, amelyeknek, akinek, akiknek]
  those: [ezek, ezekből, ebből, közülük]
  relates: [tartozik, tartozó, rendelkezik, rendelkező, kapott, mért, készült]
  and: [és, valamint]
  comma: [","]
  stop: [".", "?", "!", ";", ":"]
  but: [de]
  or: [vagy]
  not: [nem, nincs, nincsenek, sem]
  except: [kivéve]
  each: [minden, mindegyik, egyes]
  distinct: [különböző, egyedi, eltérő]
  sum: [teljes, összesített, össz]
  average: [átlagos, átlag]
  on_average: [átlagosan]
  median: [medián]
  most: [legtöbb]
  fewest: [legkevesebb]
  highest: [legnagyobb, legmagasabb, maximális, maximum, legjobb, legkésőbbi]
  lowest: [legkisebb, legalacsonyabb, minimális, minimum, legrosszabb, legkorábbi]
  commonest: [leggyakoribb]
  rarest: [legritkább]
  more: [több, nagyobb, magasabb]
  less: [kevesebb, kisebb, alacsonyabb]
  than: [mint]
  over: [">"]
  under: ["<"]
  at_least: [legalább, ">="]
  at_most: [legfeljebb, "<="]
  equal: [pontosan, egyenlő, "="]
  named: [nevű]
  missing: [hiányzó, hiányzik]
  top: [top, első]
  bottom: [utolsó]
  order: [sorrendben, rendezve, rendezd]
  ascending: [növekvő]
  descending: [csökkenő]
  alphabetical: [ábécésorrendben, betűrendben]
  rows: [rekord, sor, bejegyzés, adat]
  only: [csak]
  again: [mi a helyzet, most, ugyanez]
  past: [elmúlt, előző, múlt]
  this: [ebben, ezen]
  today: [ma]
  yesterday: [tegnap]
  write: [töröld, törölj, törlés, módosítsd, módosíts, frissítsd, írd át, írd felül, szúrj be, szúrd be, adj hozzá,
          add hozzá, hozz létre, nevezd át, dobd el, távolítsd el, állítsd, ürítsd, cseréld]

# Words that follow what they govern: "fajta szerint", "100 felett".
postposed:
  by: [szerint, alapján]
  without: [nélkül, nélküli]
  count: [száma, számát, darabszáma]
  sum: [összege, összegét]
  average: [átlaga, átlagát]
  median: [mediánja, mediánját]
  over: [felett, feletti, fölött, fölötti, nagyobb, több, magasabb]
  under: [alatt, alatti, kisebb, kevesebb, alacsonyabb]
  between: [között, közötti]
  after: [után, utáni]
  before: [előtt, előtti]
  since: [óta]

# Endings that mean a cue: "fajtánként" is "per fajta".
suffixes:
  per: [nként, onként, enként, anként]
  in: [ban, ben]
  since: [tól]
  until: [ig]

plurals: [ok, ek, ak, k]
endings: [t, at, et, ot, ra, re, ban, ben, nál, nél, nak, nek, "on", en, "n", ból, ről, hoz, hez, val, vel, a, e, ja, je, i,
          ai, ei, es, os, as, u]

numbers: {nulla: 0, egy: 1, két: 2, kettő: 2, három: 3, négy: 4, öt: 5, hat: 6, hét: 7, nyolc: 8, kilenc: 9, tíz: 10,
          húsz: 20, ötven: 50}
scales: {száz: 100, ezer: 1000, millió: 1000000, milliárd: 1000000000}
ordinals: {első: 1, második: 2, harmadik: 3, negyedik: 4, ötödik: 5, hatodik: 6}
months: [[január], [február], [március], [április], [május], [június], [július], [augusztus], [szeptember], [október],
         [november], [december]]
periods: {decade: [évtized], year: [év], quarter: [negyedév], month: [hónap], week: [hét], day: [nap]}
every: {year: [évente, évenként, éves], quarter: [negyedévente], month: [havonta, havi], week: [hetente, heti],
        day: [naponta, napi]}

units:
  g: [g, gramm]
  kg: [kg, kilogramm]
  t: [tonna]
  mm: [mm, milliméter]
  cm: [cm, centiméter]
  m: [m, méter]
  km: [km, kilométer]
  kg/ha: [kg/ha]
  t/ha: [t/ha]
  "%": ["%", százalék]

name_parts:
  label: [név, megnevezés]
  given_name: [keresztnév]
  family_name: [vezetéknév]
  key: [azonosító, kód]
  count: [szám, darab, db]
  amount: [mennyiség, népesség]
  date: [dátum, mikor]
  year: [év]
  percent: [százalék]
  affirmative: [igen]
  negative: [nem]

related:
  age: [életkor]
  category: [kategória]
  city: [város]
  country: [ország]
  date: [dátum]
  id: [azonosító]
  name: [név]
  price: [ár, ára]
  quantity: [mennyiség]
  status: [állapot, státusz]
  type: [típus]
  weight: [súly, tömeg]

adjectives:
  - {more: [drágább], most: [legdrágább], high: [price, ár]}
  - {more: [olcsóbb], most: [legolcsóbb], low: [price, ár]}
  - {more: [nehezebb], most: [legnehezebb], high: [weight, súly, tömeg]}
  - {more: [könnyebb], most: [legkönnyebb], low: [weight, súly, tömeg]}
  - {more: [idősebb], most: [legidősebb], high: [age, életkor]}
  - {more: [fiatalabb], most: [legfiatalabb], low: [age, életkor]}
  - {most: [legújabb, legutóbbi], high: [date]}
