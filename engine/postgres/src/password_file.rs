//! Finds a password in libpq's `.pgpass`.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::parameters::split_unescaped;

/// `wanted` is the host, the port, the database and the user. As in libpq, a file that others may use is
/// passed over.
pub(crate) fn password(file: &Path, wanted: [&str; 4]) -> Option<String> {
    file.metadata().ok().filter(|facts| facts.permissions().mode() & 0o077 == 0)?;
    let text = std::fs::read_to_string(file).ok()?;
    text.lines().filter(|line| !line.starts_with('#')).find_map(|line| {
        let fields = split_unescaped(line, |letter| letter == ':');
        let fits = fields.iter().zip(wanted).all(|(field, wanted)| field == "*" || field == wanted);
        fields.into_iter().nth(wanted.len()).filter(|_| fits)
    })
}
