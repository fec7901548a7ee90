//! Paths and byte columns on our side; URIs and UTF-16 columns on the editor's.

use std::path::{Component, Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');

pub(crate) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
    // A drive letter comes after the slash that ends the empty host.
    let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
    let host = if path.starts_with('/') { "" } else { "//" };
    Some(tidy(Path::new(&format!("{host}{}", &path[usize::from(has_drive)..]))))
}

pub(crate) fn uri_of(path: &Path) -> Option<Uri> {
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let slash = if path.starts_with('/') { "" } else { "/" };
    format!("file://{slash}{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

/// `path` without `.` and `..`, so that one file has one key. The file need not exist.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, component| {
        if component != Component::ParentDir || !tidy.pop() {
            tidy.push(component);
        }
        tidy
    })
}

pub(crate) fn utf16_column(line: &[u8], byte: usize) -> u32 {
    String::from_utf8_lossy(&line[..byte.min(line.len())]).encode_utf16().count() as u32
}

pub(crate) fn byte_column(line: &[u8], column: u32) -> usize {
    let mut units = 0;
    let before = |letter: &char| {
        units += letter.len_utf16();
        units <= column as usize
    };
    String::from_utf8_lossy(line)
        .chars()
        .take_while(before)
        .map(char::len_utf8)
        .sum::<usize>()
        .min(line.len())
}
