//! Results of slow stages, stored under a hash of all that they were computed from.
//!
//! The hash covers the tool itself, and an entry ends in a checksum, so a build that uses the cache
//! equals one that does not. The cache is only a shortcut: a fault in it is never an error.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use miette::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{Settings, disk};

/// Tells builds of the tool apart, even of one version.
static TOOL: LazyLock<disk::Stamp> = LazyLock::new(|| disk::stamp(&env::current_exe().ok()?));

pub(crate) struct Cache {
    folder: PathBuf,
    settings: Settings,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    used: BTreeSet<PathBuf>,
    announced: BTreeSet<String>,
}

impl Cache {
    pub(crate) fn new(folder: PathBuf, settings: Settings) -> Self {
        Self { folder, settings, history: Mutex::default() }
    }

    /// The result of `run`, which must depend on nothing but `inputs`.
    ///
    /// `doing` names the stage, as in "packing the levels".
    pub(crate) fn stage<T: Serialize + DeserializeOwned>(
        &self,
        doing: &str,
        inputs: impl Hash,
        run: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let key = digest((env!("CARGO_PKG_VERSION"), *TOOL, doing, inputs));
        let path = self.folder.join(format!("{key:032x}"));
        self.history().used.insert(path.clone());
        if let Some(result) = disk::read(&path).ok().and_then(|entry| decode(&entry)) {
            return Ok(result);
        }
        if self.history().announced.insert(doing.to_owned()) {
            (self.settings.progress)(doing);
        }
        let result = run()?;
        if !self.settings.read_only
            && let Some(entry) = encode(&result)
        {
            let _ = disk::write(&path, &entry, disk::NO_INPUTS);
        }
        Ok(result)
    }

    /// Removes the entries that no stage has asked for.
    pub(crate) fn prune(&self) {
        let used = &self.history().used;
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let ours = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_entry_name));
        for stale in ours.map(|entry| entry.path()).filter(|path| !used.contains(path)) {
            let _ = fs::remove_file(stale);
        }
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Stands in for a large value among the inputs of several stages.
pub fn digest(value: impl Hash) -> u128 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

fn is_entry_name(name: &str) -> bool {
    name.len() == 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn encode(result: &impl Serialize) -> Option<Vec<u8>> {
    let mut entry = postcard::to_allocvec(result).ok()?;
    entry.extend(xxh3_64(&entry).to_le_bytes());
    Some(entry)
}

fn decode<T: DeserializeOwned>(entry: &[u8]) -> Option<T> {
    let (body, checksum) = entry.split_last_chunk()?;
    (xxh3_64(body).to_le_bytes() == *checksum).then(|| postcard::from_bytes(body).ok())?
}
