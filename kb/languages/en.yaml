# The English that the planner knows. docs/questions.md explains each section.
version: 1
decimal_mark: "."

cues:
  ask: [what, whats, show, list, list of, give, find, find out, return, get, display, tell, provide, report, select,
        identify, compute, calculate, retrieve, fetch, output, print, include, showing, listing, i want, i need,
        i would like, how much, name the, name all, pull, pull up, break down]
  which: [which, who, who've]
  how_many: [how many, how many times]
  filler: [the, me, us, our, please, there, also, out, can you, could you, would you, to know, to see, do we have,
           we have, do you have, in the database, in the data, in the dataset, in the table, in the world,
           around the world, overall, together, exist, exists, listed,
           recorded, available, corresponding, respective, respectively, either, currently, still, ever, been, being,
           the results, the result, them, value of, values of, values, value, specific, particular, given, just,
           on record, on file, then, as well, too, table, field, column, one of, starting, should, we, we've]
  a: [a, an, some, at least one, one or more, at least 1, at least once, a single]
  any: [any]
  all: [all, all of, all the]
  of: [of]
  in: [in, at, on, during, within, across, among, amongst, inside, into, under]
  for: [for, about]
  from: [from]
  to: [to, through]
  by: [by, according to, based on, in terms of]
  with: [with, having]
  have: [have, has, had]
  be: [is, are, was, were, be, do, does, did, became]
  that: [that, whose, where, whom, for which, in which, at which, on which, from which, of which, that of]
  as: [as]
  their: [their, its, his, her]
  they: [they, it, he, she]
  those: [those, these, of those, of these, of them, among them, among those]
  # Verbs that only tie two things together. One that fits a name in the data is read as that name first.
  relates: [located, situated, based, found, live, lives, living, lived, reside, resides, belong, belongs, belonging,
            belonged, own, owns, owned, owning, hold, holds, holding, held, keep, keeps, kept, raised, use, uses, used, using,
            make, makes, made, produce, produces, produced, created, built, designed, manufactured, write, writes,
            wrote, written, published, presented, speak, speaks, spoke, spoken, speaking, teach, teaches, taught,
            work, works, worked, working, play, plays, played, playing, perform, performs, performed, serve, serves,
            served, serving, offer, offers, offered, offering, sell, sells, selling, receive, receives, received,
            got, gave, take, takes, took, taken, occur, occurs, occurred, happen, happened, took place, come, comes,
            came, coming, associated, affiliated, related, linked, correspond, corresponds, corresponding, involved,
            involve, involves, involving, appear, appears, appeared, assigned, placed, shared, share, part of,
            covered, cover, covers, contain, contains, containing, includes, including, considered, operate,
            operates, operated, operating, run, runs, flow, flows, attend, attends, attended, participated,
            enrolled, hosted, host, hosts, featuring, feature, features, categorized, categorised, classified,
            earn, earns, earned, generated, stored, released, employ, employs, employed, hired, hiring, supplied,
            supply, supplies, provided, submitted, visited, awarded, scored, issued, logged, handled,
            carry, carries, carried, carrying]
  and: [and, "&", as well as, along with, together with, plus]
  comma: [","]
  stop: [".", "?", "!", ";", ":"]
  but: [but, yet, while]
  or: [or, nor]
  both: [both]
  not: [not, "no", never, neither, don't, doesn't, didn't, isn't, aren't, wasn't, weren't, haven't, hasn't, dont, doesnt]
  non: [non]
  without: [without, lacking]
  except: [except, except for, excluding, other than, apart from, besides, outside, outside of]
  each: [each, every, each one, each of, for different, for the different, for all the different, in different]
  per: [per, grouped by, group by, broken down by, split by]
  distinct: [distinct, different, unique, distinctive, distinct list of]
  count: [number, numbers, count, counts, amount of, count the number, number of times, "#"]
  sum: [total, sum, summed, sum up, add up]
  average: [average, mean, avg, averages]
  in_total: [in total, in all, altogether, combined]
  on_average: [on average]
  median: [median]
  most: [most]
  fewest: [fewest, least]
  highest: [highest, largest, greatest, biggest, maximum, max, maximal, longest, latest, most recent, best, heaviest,
            tallest]
  lowest: [lowest, smallest, minimum, min, minimal, shortest, earliest, least, worst, lightest]
  commonest: [most common, most frequent, commonest, most frequently, most often, most commonly]
  rarest: [least common, least frequent, rarest, least frequently, least often]
  more: [more, greater, higher, larger, bigger, longer, later, heavier, taller, better]
  less: [less, fewer, lower, smaller, shorter, earlier, lighter, worse]
  than: [than]
  over: [over, above, exceeding, exceeds, exceed, ">", in excess of]
  under: [under, below, "<"]
  at_least: [at least, no less than, no fewer than, not less than, ">=", greater than or equal to,
             more than or equal to, on or after, in or after]
  at_most: [at most, no more than, not more than, up to, "<=", less than or equal to, on or before, in or before]
  equal: [equal to, equals, equal, exactly, "="]
  unequal: ["!=", "<>", different from]
  between: [between]
  after: [after]
  before: [before, prior to]
  since: [since]
  until: [until, till]
  or_more: [or more, or above, or higher, or greater, or over, or after, or later, and above, and over, and later,
            onwards, onward, "+"]
  or_less: [or less, or fewer, or below, or lower, or under, or before, or earlier, and below, and under]
  contains: [contain, contains, containing, includes, including, include, mention, mentions, mentioning, like]
  starts_with: [start with, starts with, starting with, begin with, begins with, beginning with]
  ends_with: [end with, ends with, ending with, ends in, ending in, end in]
  word: [word, letter, substring, string, phrase, character]
  named: [named, called, titled]
  missing: [missing, "null", unknown]
  top: [top]
  bottom: [bottom]
  order: [order, ordered, sort, sorted, sorting, ordering, ranked, rank]
  ascending: [ascending, increasing, asc, ascendingly, low to high, from low to high, lowest first, smallest first]
  descending: [descending, decreasing, desc, descendingly, high to low, from high to low, highest first,
               largest first, reverse alphabetical, reversed alphabetical, reverse lexicographical, reversed lexicographical]
  alphabetical: [alphabetical, alphabetically, alphabetic, lexicographical, lexicographic, lexicographically]
  first: [first]
  percentage: [percentage, percent]
  share: [share, proportion, fraction]
  ratio: [ratio]
  out_of: [out of]
  rows: [record, records, row, rows, entry, entries, ones]
  people: [people, person, persons]
  everything: [all information, all the information, all info, all the info, all details, all the details,
               everything, all columns, all data, all the data, information, details]
  only: [only]
  again: [what about, how about, now, same for, the same for, instead]
  how: [how]
  past: [last, past, previous]
  this: [this, current]
  today: [today]
  yesterday: [yesterday]
  half: [half]
  currency: [$, €, £, dollars, dollar, euros, euro]
  # These ask for a change when they open a sentence.
  write: [delete, drop, remove, erase, truncate, insert, update, alter, create, add, set, change, modify, rename,
          replace, overwrite, wipe, purge, clear, grant, revoke, edit, increase, decrease, destroy, mark]
  # Phrases that open like a change and are none.
  no_change: [change in, change of, increase in, decrease in, drop in, set of, create a list, create a report,
              create a chart, create a summary]

# "ies>y" replaces an ending; "s" drops it.
plurals: ["ies>y", es, s, "men>man", "ves>f", "ses>sis", "people>person", "children>child"]
derivations: [ed, "ed>e", "ied>y", ing, "ing>e", "ion>e", ion, ment, "ence>ent", "ance>ant", al, "al>e", "ght>gh",
              "pped>p", "pping>p", "tted>t", "ication>ish", "ation>e", ation, "ery>er",
              "gged>g", "nned>n", "iption>ibe"]
value_endings: ["n", an, ian, "ian>y", "ian>a", "an>e", "an>o", "an>y", ese, "ese>a"]

numbers: {zero: 0, one: 1, single: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9,
          ten: 10, eleven: 11, twelve: 12, fifteen: 15, twenty: 20, thirty: 30, forty: 40, fifty: 50}
scales: {hundred: 100, thousand: 1000, k: 1000, million: 1000000, billion: 1000000000}
ordinals: {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6}
ordinal_endings: [st, nd, rd, th]
months: [[january, jan], [february, feb], [march, mar], [april, apr], [may], [june, jun], [july, jul], [august, aug],
         [september, sep, sept], [october, oct], [november, nov], [december, dec]]
periods: {decade: [decade], year: [year, calendar year], quarter: [quarter], month: [month, calendar month], week: [week], day: [day],
          day_of_week: [weekday, day of the week, day of week]}
every: {year: [yearly, annual, annually], quarter: [quarterly], month: [monthly], week: [weekly], day: [daily]}

units:
  mg: [mg, milligram]
  g: [g, gram]
  kg: [kg, kilogram, kilo]
  t: [t, tonne]
  lb: [lb, pound]
  oz: [oz, ounce]
  mm: [mm, millimetre, millimeter]
  cm: [cm, centimetre, centimeter]
  m: [m, metre, meter]
  km: [km, kilometre, kilometer]
  in: [inch]
  ft: [ft, foot, feet]
  mi: [mile]
  ml: [ml, millilitre, milliliter]
  l: [litre, liter]
  ha: [ha, hectare]
  km2: [km2, square kilometre, square kilometer]
  m2: [m2, square metre, square meter]
  ms: [ms, millisecond]
  s: [second]
  min: [minute]
  h: [hour]
  kg/ha: [kg/ha, kilograms per hectare]
  t/ha: [t/ha, tonnes per hectare]
  degC: [celsius]
  degF: [fahrenheit]
  "%": ["%", percent]

# What the words of table and column names are for.
name_parts:
  label: [name, title]
  given_name: [first name, fname, firstname, given name, forename]
  family_name: [last name, lname, lastname, family name, surname]
  full_name: [full name, first and last name]
  key: [id, code, key, ref, uid, identifier]
  count: [num, number, count, cnt, "no", nr, total]
  amount: [population, quantity, qty, attendance, capacity, stock]
  flag: [is, has, if, yn, flag]
  minor: [of, the, in, "on", at, ref, tbl, data, info, list, details, names, dim, fact, full, all]
  date: [date, when, dt]
  year: [year, yr]
  percent: [percent, percentage, pct]
  personal: [age, sex, gender, birth, born, birthday, birthdate, dob]
  rank: [rank, ranking]
  affirmative: [t, "true", "y", "yes", "1"]
  negative: [f, "false", "n", "no", "0"]

# A word of a name, and what a question may say for it.
related:
  abbrev: [abbreviation]
  addr: [address]
  age: [aged, years old, year old, years of age]
  altitude: [height, elevation]
  amt: [amount]
  author: [writer]
  avg: [average]
  birth: [born]
  birthdate: [born]
  buy: [bought, purchase]
  category: [type, kind]
  city: [town]
  cnt: [count, number]
  cost: [price]
  count: [number]
  country: [nation, nationality]
  customer: [client]
  ccy: [currency]
  cust: [customer]
  dept: [department]
  desc: [description]
  dest: [arrive, arriving, arrival, landing]
  destination: [arrive, arriving, arrival, landing]
  dob: [born, birth date, birthday]
  dt: [date]
  duration: [lasts, lasted, lasting]
  email: [email address]
  employee: [worker, staff]
  fee: [cost, price, charge]
  film: [movie]
  fname: [given name]
  gender: [sex]
  id: [identifier]
  kg: [weight]
  lname: [surname, family name]
  maker: [manufacturer]
  manufacturer: [maker]
  movie: [film]
  nationality: [country]
  "no": [number]
  nr: [number]
  num: [number, count]
  orig: [origin]
  origin: [depart, departing, departure, leaving]
  pct: [percent, percentage]
  phone: [telephone, phone number]
  population: [people, inhabitant, resident]
  price: [cost, costing]
  qty: [quantity]
  rating: [star, star rating]
  salary: [pay, wage, paid]
  sale: [sold]
  sex: [gender]
  source: [depart, departing, departure, leaving]
  tx: [transaction]
  type: [kind]
  write: [written, wrote]
  yr: [year]

# The columns that an adjective measures: `high` ones grow with it, `low` ones shrink.
adjectives:
  - {plain: [old], more: [older], most: [oldest, eldest], high: [age], low: [birth, born, dob, date]}
  - {plain: [young], more: [younger], most: [youngest], high: [birth, born, dob], low: [age]}
  - {plain: [recent, recently, new], more: [newer], most: [newest, latest, last], high: [date]}
  - {plain: [early], most: [earliest], low: [date]}
  - {plain: [heavy], more: [heavier], most: [heaviest], high: [weight, mass]}
  - {plain: [light], more: [lighter], most: [lightest], low: [weight, mass]}
  - {plain: [tall, high], more: [taller, higher], most: [tallest, highest], high: [height, altitude, elevation]}
  - {plain: [long], more: [longer], most: [longest], high: [length, duration, minutes, seconds, milliseconds]}
  - {plain: [short], more: [shorter], most: [shortest], low: [length, height, duration, minutes, seconds, milliseconds]}
  - {plain: [large, big], more: [larger, bigger], most: [largest, biggest], high: [size, area, capacity, population]}
  - {plain: [small], more: [smaller], most: [smallest], low: [size, area, capacity, population]}
  - {plain: [expensive, costly], more: [dearer, pricier], most: [dearest, priciest], high: [price, cost, fee, charge]}
  - {plain: [cheap], more: [cheaper], most: [cheapest], low: [price, cost, fee, charge]}
  - {plain: [populous, populated], high: [population]}
  - {plain: [fast], more: [faster], most: [fastest], high: [speed]}
  - {plain: [slow], more: [slower], most: [slowest], low: [speed]}
  - {plain: [deep], more: [deeper], most: [deepest], high: [depth]}
  - {plain: [wide], more: [wider], most: [widest], high: [width]}

# Names that stand for one another as stored values.
same_values:
  - [usa, united states, us, united states of america]
  - [uk, united kingdom, british, britain]
  - [france, french]
  - [spain, spanish]
  - [netherlands, dutch]
  - [switzerland, swiss]
  - [sweden, swedish]
  - [denmark, danish]
  - [poland, polish]
  - [ireland, irish]
  - [greece, greek]
  - [portugal, portuguese]
  - [norway, norwegian]
  - [finland, finnish]

# Codes that mean something in columns with certain names.
codes:
  - columns: [sex, gender]
    values: {f: [female, woman, girl], m: [male, man, boy], female: [woman, girl], male: [man, boy]}
