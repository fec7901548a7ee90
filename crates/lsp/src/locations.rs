//! Paths and byte columns on our side; URIs and UTF-16 columns on the editor's.

use std::path::{Component, Path, PathBuf};

use lsp_types::Uri;
use url::Url;

pub(crate) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let url = Url::parse(uri.as_ref()).ok().filter(|url| url.scheme() == "file")?;
    Some(tidy(&url.to_file_path().ok()?))
}

pub(crate) fn uri_of(path: &Path) -> Option<Uri> {
    Some(Url::from_file_path(path).ok()?.as_str().into())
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
