//! Number formats mean the same in every kind of workbook.
//!
//! The files under `workbooks/` hold one table: the xls was saved by xlwt, the xlsb by SheetJS, and the others
//! by LibreOffice.

use proptest::prelude::*;
use quern_core::ErrorCode;

use crate::drawn::{read, table};
use crate::spellings::seeded;
use crate::values::zipped;

const XLS: &[u8] = include_bytes!("workbooks/formats.xls");
const XLSB: &[u8] = include_bytes!("workbooks/formats.xlsb");

#[test]
fn each_kind_of_workbook_gives_the_same_table() {
    let expected = [
        "k VARCHAR|code VARCHAR|share DOUBLE|price VARCHAR|mass DOUBLE|shift INTERVAL|lap INTERVAL|sum INTERVAL|start TIME",
        "x|00007|0.12|$10|1.5|9 hours 30 mins|1 mins 23.000000000 secs|9 hours 30 mins|09:30:00",
        "y|00012|0.5|€20|2.5|1 hours|1 mins 35.000000000 secs|30 hours|10:00:00",
        "z|00345|0.25|$30|4.0|2 hours|1 mins 1.000000000 secs|255 hours|11:00:00",
    ];
    for bytes in
        [XLS, XLSB, include_bytes!("workbooks/formats.xlsx"), include_bytes!("workbooks/formats.ods")]
    {
        let workbook = read(bytes).unwrap();
        assert_eq!(table(&workbook), expected, "{:?}", workbook.format());
        let said: String =
            workbook.tables("file").remove(0).notes.into_iter().map(|note| note.text).collect();
        assert!(said.contains("are in `kg`") && said.contains("12% is 0.12"), "{said}");
    }
}

#[test]
fn a_damaged_record_is_an_error_or_is_passed_over() {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(XLSB)).unwrap();
    let mut parts = Vec::new();
    for index in 0..archive.len() {
        let (mut part, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        std::io::copy(&mut part, &mut bytes).unwrap();
        parts.push((part.name().unwrap().into_owned(), bytes));
    }
    parts.retain(|(name, _)| name.contains(".bin"));
    let check = |(place, byte): (prop::sample::Index, u8)| {
        let damaged = |bytes: &[u8]| {
            let mut bytes = bytes.to_vec();
            *place.get_mut(&mut bytes) = byte;
            bytes
        };
        let mut parts = parts.clone();
        let chosen = usize::from(byte) % parts.len();
        parts[chosen].1 = damaged(&parts[chosen].1);
        let parts: Vec<_> = parts.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
        for error in [damaged(XLS), zipped(&parts)].into_iter().filter_map(|bytes| read(bytes).err()) {
            prop_assert!(matches!(error.code, ErrorCode::InvalidFile | ErrorCode::LimitExceeded), "{error}");
        }
        Ok(())
    };
    seeded(150).run(&any::<(prop::sample::Index, u8)>(), check).unwrap();
}
