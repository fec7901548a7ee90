//! The links between the pages.

use std::path::{Path, PathBuf};

use crate::{files, read, root};

fn pages() -> Vec<PathBuf> {
    let top = ["README.md", "CHANGELOG.md"].map(|it| root().join(it));
    ["docs", "examples"].iter().flat_map(|it| files(it, "md")).chain(top).collect()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

fn links(page: &Path) -> Vec<String> {
    let text = prose(page);
    let between =
        |open, close| text.split(open).skip(1).filter_map(move |it| it.split(close).next());
    let links = between("](", ')').chain(between("src=\"", '"'));
    links.filter(|it| !it.contains("://")).map(String::from).collect()
}

/// The name by which a link reaches a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (path, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = if path.is_empty() { page.into() } else { page.with_file_name(path) };
    let is_it = |line: &str| line.starts_with('#') && anchor(line) == heading;
    target.exists() && (heading.is_empty() || prose(&target).lines().any(is_it))
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let dead = links(&page).into_iter().filter(|link| !leads_somewhere(&page, link));
        broken.extend(dead.map(|link| format!("{}: {link}", page.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_names_every_page() {
    let links = links(&root().join("README.md"));
    for page in files("docs", "md") {
        let is_named = links.iter().any(|link| root().join(link) == page);
        assert!(is_named, "{} is not in the table of README.md", page.display());
    }
}
