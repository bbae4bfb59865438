//! Replaces a file's content whole or not at all, and changes nothing else about the file.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Writes `bytes` to `path`. A file that exists is an error, unless `replace` is set.
///
/// The bytes go to a draft, which is then renamed. If the draft cannot stand in for the old file,
/// as when that has hard links, the old file is overwritten once the draft is safely on disk.
pub(super) fn write_whole(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    if !replace && path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let old = open_existing(path)?;
    let path = link_target(path)?;
    // `File::create_new` gives the usual permissions; a temporary file's own are private.
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    let mut in_place = None;
    if let Some(old) = old {
        let is_alike = copy_attributes(&old, draft.as_file()).is_ok();
        draft
            .as_file()
            .set_permissions(old.metadata()?.permissions())?;
        in_place = (!is_alike).then_some(old);
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    match in_place {
        Some(old) => overwrite(old, bytes, draft),
        None if replace => Ok(draft.persist(&path).map(drop)?),
        None => Ok(draft.persist_noclobber(&path).map(drop)?),
    }
}

/// Opens the file for writing, if there is one. A rename alone would ignore its permissions.
fn open_existing(path: &Path) -> io::Result<Option<File>> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(about) if !about.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(about) if about.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => File::options().write(true).open(path).map(Some),
    }
}

/// The end of a chain of symbolic links, which need not exist. The chain must not be a loop.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok(path)
}

/// Gives `new` the owner and the extended attributes of `old`, which must have no other name.
#[cfg(unix)]
fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let about = old.metadata()?;
    if about.nlink() > 1 {
        return Err(io::ErrorKind::TooManyLinks.into());
    }
    fchown(new, Some(about.uid()), Some(about.gid()))?;
    // A file system with no extended attributes cannot list them.
    let names = |file: &File| file.list_xattr().into_iter().flatten();
    for name in names(old).chain(names(new)) {
        match old.get_xattr(&name)? {
            same if same == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    Ok(())
}

/// The standard library cannot copy a Windows file's owner, access list or streams.
#[cfg(not(unix))]
fn copy_attributes(_: &File, _: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn overwrite(mut file: File, bytes: &[u8], draft: NamedTempFile) -> io::Result<()> {
    // The file grows first, so that a full disk is found while the old content is still whole.
    let length = file.seek(io::SeekFrom::End(0))?;
    let (start, growth) = bytes.split_at(bytes.len().min(length as usize));
    let grown = file.write_all(growth).and_then(|()| file.sync_all());
    grown.inspect_err(|_| drop(file.set_len(length)))?;
    let mut finish = || {
        file.rewind()?;
        file.write_all(start)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    finish().or_else(|error| {
        let (_, kept) = draft.keep()?;
        let message = format!("{error}; the new text is in `{}`", kept.display());
        Err(io::Error::other(message))
    })
}
