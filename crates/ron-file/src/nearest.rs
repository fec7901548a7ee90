//! Guesses what a misspelt name was meant to be.

/// The most names that are worth listing when none is close.
const LISTED_NAMES: usize = 32;
/// A longer word is no slip of the hand, and comparing it would take long.
const LONGEST_WORD: usize = 200;

/// The candidate that `word` is most likely a slip for, if any is close. Letter case is ignored.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let tolerance = word.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 2 * tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Help for an unknown `word`: the nearest candidate, or else a list of them.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    if let Some(nearest) = nearest(word, candidates.iter().copied()) {
        return format!("did you mean `{nearest}`?");
    }
    match candidates.len() {
        0 => "there are none to choose from".to_owned(),
        1..=LISTED_NAMES => format!("expected one of `{}`", candidates.join("`, `")),
        _ => format!("expected one of `{}` and more", candidates[..LISTED_NAMES].join("`, `")),
    }
}
