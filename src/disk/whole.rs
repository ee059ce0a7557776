//! Files that a kill or a full disk cannot leave half written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

/// Writes a whole file, or leaves an earlier one of that name as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_from(path, &mut { bytes })
}

/// Writes a whole file from `contents`, as [`replace`] does from bytes.
pub fn replace_from(path: &Path, contents: &mut impl Read) -> io::Result<()> {
    // A link stays one, and the file that it leads to is replaced.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::symlink_metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        // A dangling link, a device or a pipe must stay one, and a protected file must refuse.
        return io::copy(contents, &mut File::create(path)?).map(drop);
    }
    let mut draft = draft_beside(path)?;
    let file = draft.as_file_mut();
    io::copy(contents, file)?;
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
    file.sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// Fails where [`replace`] would, short of a full disk, and leaves all as it was.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(old) if old.is_file() => {
            File::options().write(true).open(path)?;
            draft_beside(&resolve(path)).map(drop)
        }
        // Opening a pipe would wait for its reader, and closing it would end the reading.
        Ok(_) => Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let path = if path.is_symlink() { &resolve(path) } else { path };
            File::create_new(path)?;
            fs::remove_file(path)
        }
        Err(error) => Err(error),
    }
}

/// The one spelling of the file that a write to `path` would reach, whether or not it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (fs::canonicalize(&path), path.parent().zip(path.file_name())) {
        (Ok(real), _) => real,
        (Err(error), Some((folder, name))) if error.kind() == ErrorKind::NotFound => {
            match fs::read_link(&path) {
                Ok(target) => resolve(&folder.join(target)),
                Err(_) => resolve(folder).join(name),
            }
        }
        _ => path,
    }
}

/// The bytes of a file, or `None` if there is no such file.
pub fn read_if_present(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        bytes => bytes.map(Some),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_file_behind_a_link_is_replaced_and_not_written_over() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link, twin] = ["file", "link", "twin"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::hard_link(&file, &twin).unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!([file, twin].map(|path| fs::read_to_string(path).unwrap()), ["new", "old"]);
    }
}
