//! What was converted as asked, but is likely not what the artist meant.

use itertools::Itertools;
use miette::Diagnostic;

use crate::convert::Entry;
use crate::file::is_animated;
use crate::listing::some_of;
use crate::{Converted, Cut, Graphics, Pixel};

/// Each holds the list of what it is about.
#[derive(Clone, Debug, thiserror::Error, Diagnostic)]
pub enum Warning {
    #[error("merging cells changed pixels:{0}")]
    #[diagnostic(severity(Warning), help("the contact sheet shows these pixels in red"))]
    Merged(String),
    #[error("no pixel is lit in {0}; if that is meant, set a `threshold`")]
    #[diagnostic(
        severity(Warning),
        help(
            "dark colours are unlit, and alpha below 128 is transparent. `threshold` is the least \
             luma that is lit, so 0 lights all that is visible"
        )
    )]
    Unlit(String),
    #[error("`clocks` is less than the fastest drawing of {0}")]
    #[diagnostic(severity(Warning), help("`clocks: 0` asks for the fastest, whatever it takes"))]
    Slow(String),
    #[error("only the first frame of {0} is read; `cut: Frames` (--frames) takes them all")]
    #[diagnostic(severity(Warning))]
    Animated(String),
}

impl Graphics {
    pub(crate) fn warnings(&self, files: &[(&str, &[u8])], set: &Converted) -> Vec<Warning> {
        let entries = || set.entries.iter();
        let name = |entry: &Entry| format!("`{}`", entry.frame.name);
        let merged = entries().filter(|entry| !entry.changed.is_empty()).map(|entry| {
            let pixels = entry.changed.iter().map(|(x, y)| format!("({x}, {y})"));
            format!("\n{} at {}", name(entry), some_of(pixels))
        });
        let unlit = self.unlit_by_mistake(set).map(name);
        let slow = entries().filter_map(|entry| {
            let (clocks, limit) = entry.clocks.zip(self.clocks)?;
            (1..clocks).contains(&limit).then(|| format!("{} ({clocks})", name(entry)))
        });
        let animated = files.iter().filter_map(|&(file, bytes)| {
            (*self.cut_of(file, bytes) != Cut::Frames && is_animated(bytes)).then_some(file)
        });
        let unless_empty = |warning: fn(String) -> Warning, list: String| {
            (!list.is_empty()).then(|| warning(list))
        };
        let warnings = [
            unless_empty(Warning::Merged, merged.collect()),
            unless_empty(Warning::Unlit, some_of(unlit)),
            unless_empty(Warning::Slow, some_of(slow)),
            unless_empty(Warning::Animated, some_of(animated)),
        ];
        warnings.into_iter().flatten().collect()
    }

    fn unlit_by_mistake<'a>(&self, set: &'a Converted) -> impl Iterator<Item = &'a Entry> {
        let is_lit = |entry: &Entry| entry.frame.picture.lines().flatten().contains(&Pixel::Lit);
        // Among the lit tiles of a sheet, an unlit one is an eraser or an empty frame.
        let is_cut = self.cut != Cut::Whole || !self.cuts.is_empty();
        let is_meant = self.threshold.is_some() || is_cut && set.entries.iter().any(is_lit);
        let is_checked = self.format.is_sprites() && !is_meant;
        set.entries.iter().filter(move |entry| is_checked && !is_lit(entry))
    }
}
