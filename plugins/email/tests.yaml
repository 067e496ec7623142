version: 1
cases:
  - normalize:
      Ann <Ann@Example.org>: ann@example.org
      "mailto:ann@example.org?subject=hi": ann@example.org
      write to ann@example.org.: ann@example.org
      ann+shop@example.org: ann+shop@example.org
      ann@example.org, bo@example.org: null
      ann: null
  - options: { drop_tag: true }
    normalize: { ann+shop@example.org: ann@example.org }
  - options: { gmail_rules: true }
    normalize: { A.nn+x@googlemail.com: ann@gmail.com, a.nn@example.org: a.nn@example.org }
