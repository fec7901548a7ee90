use std::path::PathBuf;

use clap::ValueHint;
use miette::Result;
use project::disk::{self, Seal};
use rooms::{RoomNumber, Rooms};

use super::Location;
use crate::console::status;

#[derive(clap::Args)]
#[command(after_help = "A room is shown alone, at 1:1, before anything moves.
Levels and rooms are numbered as in their sources.

Examples:
  pmd85 shot --level 1 --room 5 -o room.png
  pmd85 shot -C prince --all rooms")]
pub(crate) struct Shot {
    #[command(flatten)]
    location: Location,
    #[command(flatten)]
    one: Option<One>,
    /// Draw every room, into DIR/levelNN-roomNN.png
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "One", required_unless_present = "One")]
    all: Option<PathBuf>,
    /// The program that draws [default: the first]
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
}

#[derive(clap::Args)]
#[group(requires_all = ["level", "room", "output"])]
struct One {
    /// The level's place in the manifest, from 1
    #[arg(long, value_name = "N", required = false)]
    level: usize,
    /// The room's number in that level
    #[arg(long, value_name = "R", required = false)]
    room: u8,
    /// The file to write
    #[arg(short, long, value_name = "PNG", required = false)]
    output: PathBuf,
}

impl Shot {
    pub(super) fn run(self) -> Result<()> {
        let project = self.location.open()?;
        let (rooms, paths): (Vec<RoomNumber>, Vec<PathBuf>) = match self.one {
            Some(One { level, room, output }) => (vec![RoomNumber { level, room }], vec![output]),
            None => {
                let folder = self.all.unwrap_or_default();
                let path = |it: RoomNumber| {
                    folder.join(format!("level{:02}-room{:02}.png", it.level, it.room))
                };
                project.assets::<Rooms>().rooms().map(|room| (room, path(room))).unzip()
            }
        };
        let shots = project.assets::<Rooms>().shots(
            &project,
            &project.link(self.program.as_deref())?,
            &rooms,
        )?;
        disk::write_all(
            paths.iter().zip(shots.into_iter().map(Seal::picture)),
            &project.folder().inputs(),
        )?;
        if paths.len() > 1 {
            status!("Drew {} rooms.", paths.len());
        }
        Ok(())
    }
}
