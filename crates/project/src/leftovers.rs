//! Removes the outputs of an earlier build that the present one no longer makes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::disk;
use crate::setup::CACHE_FOLDER;

/// The names of the files that a build writes, each with a hash of its contents.
pub(crate) struct Written(BTreeMap<String, u64>);

impl Written {
    pub(crate) fn new<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Self {
        Self(files.map(|(name, bytes)| (name.to_owned(), xxh3_64(bytes))).collect())
    }

    /// Takes the place of the last build's list in `folder`, and removes what only that one names.
    ///
    /// A file stays if someone has changed it, or if this build reads it. A leftover does no harm
    /// to the build, so nothing here is an error.
    pub(crate) fn remove_leftovers(&self, folder: &Path, inputs: &[PathBuf]) {
        let list = folder.join(CACHE_FOLDER).join("outputs.json");
        let earlier: BTreeMap<String, u64> =
            serde_json::from_slice(&disk::read(&list).unwrap_or_default()).unwrap_or_default();
        if earlier == self.0 {
            return;
        }
        // Where letter case does not count, an old name may now lead to a new output.
        let needed: Vec<_> =
            self.0.keys().map(|name| folder.join(name)).chain(inputs.iter().cloned()).collect();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if let Some(&hash) = entry.file_name().to_str().and_then(|name| earlier.get(name))
                && !needed.iter().any(|it| same_file::is_same_file(it, &path).unwrap_or(false))
                && fs::read(&path).is_ok_and(|bytes| xxh3_64(&bytes) == hash)
            {
                let _ = fs::remove_file(path);
            }
        }
        let _ =
            disk::write(list, serde_json::json!(self.0).to_string().as_bytes(), disk::NO_INPUTS);
    }
}
