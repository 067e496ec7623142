//! Opens a SQLite file without making `-wal` and `-shm` files beside it.
//!
//! They would belong to Quern's user, and the file's owner could then not write. So where they are missing,
//! the file is read as it lies. A shared lock keeps an owner who arrives meanwhile from checkpointing as it
//! closes, and a stamp shows if it has checkpointed all the same.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::{Connection, OpenFlags, ffi};

use crate::stamp::stamp;

pub(super) const WAIT_FOR_A_WRITER: Duration = Duration::from_secs(5);
/// Where the file's header holds the version that a reader needs.
const READ_VERSION_AT: i64 = 19;
const WAL_VERSION: u8 = 2;

/// Stands in for SQLite's own protection of a reader.
pub(super) struct Watch {
    _locked: Connection,
    file: [PathBuf; 1],
    stamp: String,
}

impl Watch {
    pub(super) fn is_unchanged(&self) -> bool {
        stamp(&self.file) == self.stamp
    }
}

pub(super) fn open(file: &Path) -> rusqlite::Result<(Connection, Option<Watch>)> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // SQLite keeps its other files beside the one that a link points to.
    let file = [file.canonicalize().map_err(cannot_open)?];
    let locked = Connection::open_with_flags(&file[0], flags)?;
    let beside = |suffix: &str| {
        let mut name = file[0].clone().into_os_string();
        name.push(suffix);
        std::fs::metadata(name).ok()
    };
    // Under the lock, nobody deletes them.
    let has_both = || beside("-wal").is_some() && beside("-shm").is_some();
    if lock_and_read_version(&locked)? != WAL_VERSION || has_both() {
        return Ok((locked, None));
    }
    let (stamp, facts) = (stamp(&file), file[0].metadata().map_err(cannot_open)?);
    // A second write within one tick of the file system's clock would leave the stamp as it is.
    let tick = if facts.mtime_nsec() == 0 { Duration::from_secs(2) } else { Duration::from_millis(20) };
    if let Some(age) = facts.modified().ok().and_then(|at| at.elapsed().ok()) {
        std::thread::sleep(tick.saturating_sub(age));
    }
    if beside("-wal").is_none_or(|log| log.len() == 0) {
        let uri = url::Url::from_file_path(&file[0]).map_err(|()| cannot_open("its path is not absolute"))?;
        let connection =
            Connection::open_with_flags(format!("{uri}?immutable=1"), flags | OpenFlags::SQLITE_OPEN_URI)?;
        return Ok((connection, Some(Watch { _locked: locked, file, stamp })));
    }
    // SQLite gives to the owner what it makes as root.
    let user = rustix::process::geteuid();
    if has_both() || user.is_root() || user.as_raw() == facts.uid() {
        return Ok((locked, None));
    }
    Err(cannot_open("it has a -wal file and no -shm file, which only its owner should make"))
}

fn cannot_open(cause: impl ToString) -> rusqlite::Error {
    rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_CANTOPEN), Some(cause.to_string()))
}

/// Goes through SQLite's own handle, since closing any other would drop the locks of this whole process.
/// The lock lasts until the connection closes or ends its first transaction.
#[allow(unsafe_code)]
fn lock_and_read_version(connection: &Connection) -> rusqlite::Result<u8> {
    let (mut file, mut version) = (std::ptr::null_mut::<ffi::sqlite3_file>(), 0_u8);
    // SAFETY: the handle is written by SQLite, and lives as long as `connection`, which no other thread uses.
    let methods = unsafe {
        let request = ffi::SQLITE_FCNTL_FILE_POINTER;
        ffi::sqlite3_file_control(connection.handle(), c"main".as_ptr(), request, (&raw mut file).cast());
        file.as_ref().and_then(|file| file.pMethods.as_ref())
    };
    let (lock, read) =
        methods.and_then(|it| it.xLock.zip(it.xRead)).ok_or_else(|| cannot_open("SQLite did not open it"))?;
    let began = Instant::now();
    loop {
        // SAFETY: as above.
        match unsafe { lock(file, ffi::SQLITE_LOCK_SHARED) } {
            ffi::SQLITE_OK => break,
            ffi::SQLITE_BUSY if began.elapsed() < WAIT_FOR_A_WRITER => {
                std::thread::sleep(Duration::from_millis(2))
            }
            code => return Err(rusqlite::Error::SqliteFailure(ffi::Error::new(code), None)),
        }
    }
    // SAFETY: as above, and one byte is read into one. A file that is too short reads as zeros.
    unsafe { read(file, (&raw mut version).cast(), 1, READ_VERSION_AT) };
    Ok(version)
}
