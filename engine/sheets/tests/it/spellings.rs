//! A clean table gives the same rows however it is saved.

use chrono::{Days, NaiveDate};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};

use crate::drawn::{read, table};

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override it, as they do in `proptest!`.
pub(crate) fn seeded(cases: u32) -> TestRunner {
    TestRunner::new(contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }))
}

type Row = (&'static str, u64, i32, u32);

#[derive(Clone, Debug)]
struct Saving {
    delimiter: char,
    line_end: &'static str,
    encoding: &'static str,
    /// What groups thousands, and the decimal mark.
    marks: (&'static str, &'static str),
    date: &'static str,
    above: &'static str,
    blank_row_at: usize,
    quotes_all: bool,
}

const CLEAN: Saving = Saving {
    delimiter: ',',
    line_end: "\n",
    encoding: "utf-8",
    marks: ("", "."),
    date: "%Y-%m-%d",
    above: "",
    blank_row_at: usize::MAX,
    quotes_all: false,
};

impl Saving {
    fn bytes(&self, rows: &[Row]) -> Vec<u8> {
        let field = |text: &str| match self.quotes_all || text.contains([self.delimiter, '"']) {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text.to_owned(),
        };
        let line = |cells: [&str; 4]| cells.map(field).join(&self.delimiter.to_string());
        let mut lines: Vec<String> = self.above.lines().map(str::to_owned).collect();
        lines.push(line(["name", "day", "amount", "code"]));
        for (at, (name, day, cents, code)) in rows.iter().enumerate() {
            let date = (NaiveDate::from_ymd_opt(2023, 1, 13).unwrap() + Days::new(*day))
                .format(self.date)
                .to_string();
            lines.extend((at == self.blank_row_at).then(String::new));
            lines.push(line([name, &date, &self.amount(*cents), &format!("{code:04}")]));
        }
        let text = lines.join(self.line_end) + self.line_end;
        match self.encoding {
            "utf-8 with a mark" => format!("\u{feff}{text}").into_bytes(),
            "utf-16le" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            "windows-1252" => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
            _ => text.into_bytes(),
        }
    }

    fn amount(&self, cents: i32) -> String {
        let (sign, whole, fraction) =
            (if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100);
        let (group, mark) = self.marks;
        match whole {
            ..1000 => format!("{sign}{whole}{mark}{fraction:02}"),
            _ => format!("{sign}{}{group}{:03}{mark}{fraction:02}", whole / 1000, whole % 1000),
        }
    }
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let names = select(vec!["Ann", "Müller, Jürgen", "the \"old\" one", "a;b", "Café du marché"]);
    let rows = prop::collection::vec((names, 0_u64..700, -9_000_000..9_000_000, 0_u32..999), 2..12);
    let savings = (
        select(vec![',', ';', '\t', '|']),
        select(vec!["\n", "\r\n", "\r"]),
        select(vec!["utf-8", "utf-8 with a mark", "utf-16le", "utf-16be", "windows-1252"]),
        select(vec![("", "."), (",", "."), ("", ","), (".", ","), (" ", ","), ("\u{a0}", ","), ("'", ".")]),
        select(vec![
            "%Y-%m-%d",
            "%Y/%m/%d",
            "%d.%m.%Y",
            "%d/%m/%Y",
            "%m/%d/%Y",
            "%-d %B %Y",
            "%b %-d, %Y",
            "%d-%b-%y",
        ]),
        select(vec!["", "\n\n", "Sales, by name, for the year", "Report\nMade on 2024-01-05\n\n"]),
        1_usize..20,
        any::<bool>(),
    )
        .prop_map(|(delimiter, line_end, encoding, marks, date, above, blank_row_at, quotes_all)| Saving {
            delimiter,
            line_end,
            encoding,
            marks,
            date,
            above,
            blank_row_at,
            quotes_all,
        });
    let check = |(mut rows, saving): (Vec<Row>, Saving)| {
        // The 13th settles the order of day and month.
        rows.push(("Ann", 0, 150, 7));
        prop_assert_eq!(
            table(&read(saving.bytes(&rows)).unwrap()),
            table(&read(CLEAN.bytes(&rows)).unwrap())
        );
        Ok(())
    };
    assert_eq!(
        table(&read(CLEAN.bytes(&[("Ann", 1, -123_456, 7), ("Bo", 0, 5, 10)])).unwrap()),
        [
            "name VARCHAR|day DATE|amount DOUBLE|code VARCHAR",
            "Ann|2023-01-14|-1234.56|0007",
            "Bo|2023-01-13|0.05|0010"
        ]
    );
    seeded(250).run(&(rows, savings), check).unwrap();
}
