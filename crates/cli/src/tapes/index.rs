//! A tape as a folder: one file for each thing on it, and an index from which to make it again.

use std::path::{Path, PathBuf};

use miette::{Result, ensure};
use project::disk;
use ron_file::Document;
use serde::Deserialize;
use tape::{Content, Header, Item, Name, Tape};

use super::Leniency;
use crate::console::status;

const INDEX_NAME: &str = "tape.ron";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 tape extract game.ptp -o game
  pmd85 tape make game/tape.ron -o again.ptp")]
pub(crate) struct Extract {
    /// A PTP or PMD file, or a recording in WAV, FLAC or MP3
    tape: PathBuf,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    leniency: Leniency,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Index {
    contents: Vec<Entry>,
}

/// Paths start at the index.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Entry {
    File {
        #[serde(default)]
        number: u8,
        #[serde(default = "code")]
        kind: char,
        name: Name,
        address: u16,
        data: String,
        /// Only for a file whose sum on tape is not that of its data.
        sum: Option<u8>,
    },
    /// Any other block, byte for byte.
    Block(String),
}

fn code() -> char {
    Header::CODE.into()
}

impl Extract {
    pub(crate) fn run(self) -> Result<()> {
        let tape = self.leniency.read(&self.tape)?.tape;
        let mut index = "(\n    contents: [\n".to_owned();
        let mut files: Vec<(PathBuf, &[u8])> = Vec::new();
        let mut items = tape.items();
        items.dedup_by_key(|item| item.blocks.start);
        for item in &items {
            for (entry, name, bytes) in entries(&tape, item) {
                index += &format!("        {entry},\n");
                files.push((self.output.join(name), bytes));
            }
        }
        index += "    ],\n)\n";
        files.push((self.output.join(INDEX_NAME), index.as_bytes()));
        // The folder may hold an earlier extraction that has since been edited.
        for (path, bytes) in &files {
            ensure!(
                disk::is_forced() || !path.exists() || disk::read(path)? == *bytes,
                help = "choose another folder, or replace the file with --force",
                "{} exists already and is different",
                path.display()
            );
        }
        disk::write_all(files, &[&self.tape])?;
        status!("Wrote {}", self.output.join(INDEX_NAME).display());
        Ok(())
    }
}

/// The index entries for `item`, each with the name and the bytes of its file.
fn entries<'a>(tape: &'a Tape, item: &Item<'a>) -> Vec<(String, String, &'a [u8])> {
    let Content::File { header, body } = item.content else { return blocks(tape, item) };
    let is_usual = tape.blocks[item.blocks.start].len() == Header::SIZE;
    let Some((data, &[sum])) = body.split_at_checked(header.length).filter(|_| is_usual) else {
        return blocks(tape, item);
    };
    let Header { number, kind, address, .. } = header;
    let (kind, name) = (char::from(kind), String::from(header.name));
    let safe_name = name.replace(|sign: char| !sign.is_ascii_alphanumeric(), "_");
    let path = format!("{:03}-{safe_name}.bin", item.blocks.start + 1);
    let sum = if sum == tape::sum(data) { String::new() } else { format!(", sum: 0x{sum:02X}") };
    let entry = format!(
        "File(number: {number}, kind: {kind:?}, name: {name:?}, address: 0x{address:04X}, \
         data: {path:?}{sum})"
    );
    vec![(entry, path, data)]
}

fn blocks<'a>(tape: &'a Tape, item: &Item) -> Vec<(String, String, &'a [u8])> {
    let entry = |index: usize| {
        let path = format!("{:03}.bin", index + 1);
        (format!("Block({path:?})"), path, &tape.blocks[index][..])
    };
    item.blocks.clone().map(entry).collect()
}

/// The tape that an index describes, and the files that were read for it.
pub(super) fn read(path: &Path) -> Result<(Tape, Vec<PathBuf>)> {
    let document = Document::new(&path.display().to_string(), &disk::read(path)?)?;
    let Index { contents } = document.parse()?;
    ensure!(!contents.is_empty(), document.error_at(&["contents"], "the tape is empty"));
    let mut tape = Tape::default();
    let mut inputs = vec![path.to_owned()];
    let mut size = 0;
    for entry in contents {
        let (Entry::File { data: name, .. } | Entry::Block(name)) = &entry;
        let fault = |message: String| document.error_at(&["contents", name], message);
        inputs.push(path.with_file_name(name));
        let data = disk::read(&inputs[inputs.len() - 1])?;
        size += data.len();
        Tape::check_size(size, tape.blocks.len()).map_err(|error| fault(error.to_string()))?;
        match entry {
            Entry::Block(_) => tape.blocks.push(data),
            Entry::File { number, kind, name, address, sum, .. } => {
                let length = data.len();
                let Ok(kind) = u8::try_from(kind) else {
                    return Err(fault(format!("the kind {kind:?} is not one byte")).into());
                };
                ensure!(
                    (1..=hardware::MEMORY_SIZE).contains(&length),
                    fault(format!("a file has 1 to 65536 bytes, and this one has {length}"))
                );
                tape.blocks.push(Header { number, kind, address, length, name }.to_block());
                tape.blocks.push([&data[..], &[sum.unwrap_or(tape::sum(&data))]].concat());
            }
        }
    }
    Ok((tape, inputs))
}
