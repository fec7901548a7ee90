use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use miette::Result;
use project::{Folder, Project};

use super::{Location, build};
use crate::console::{self, status};
use crate::emulator::{self, Breaks, Hardware, Launch, View};

/// How often the inputs are looked at. Comparing misses no save that falls within a build, and
/// works on every file system.
const POLL: Duration = Duration::from_millis(50);
/// Most looks compare sizes and times. One in this many reads the files.
const POLLS_PER_READING: usize = 10;

/// Given here as well as in the list of commands, or a flattened group's comment would replace it.
pub(super) const ABOUT: &str =
    "Build and restart the program whenever a source, picture or level is saved";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = "After an error, the last good build keeps running.

Examples:
  pmd85 watch
  pmd85 watch --model 3 --keys '{wait 1}{RIGHT}'
  pmd85 watch --break 'main.asm:200 if a == 0'
  pmd85 watch --headless")]
pub(crate) struct Watch {
    #[command(flatten)]
    location: Location,
    /// The program to show [default: the first]
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    /// Only build, and open no window
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    hardware: Hardware,
    #[command(flatten)]
    view: View,
    #[command(flatten, next_help_heading = "Finding bugs")]
    breaks: Breaks,
}

impl Watch {
    pub(super) fn run(self) -> Result<()> {
        let Self { location, program, headless, hardware, view, breaks } = self;
        let folder = location.find()?;
        let launch = move |project: &Project| -> Result<_> {
            let launch = Launch::of_project(project, program.as_deref(), &hardware)?;
            let watcher = breaks.watcher(&launch.session)?;
            Ok((launch, watcher))
        };
        if headless {
            keep_building(folder, |_| Ok(()));
        }
        let (sender, launches) = mpsc::channel();
        thread::spawn(move || {
            keep_building(folder, |project| {
                // The window is gone only while the command ends.
                let _ = sender.send(launch(project)?);
                Ok(())
            })
        });
        emulator::show(None, &view, || launches.try_iter().last())
    }
}

fn keep_building(mut folder: Folder, restart: impl Fn(&Project) -> Result<()>) -> ! {
    loop {
        let built = Project::open(&folder, super::settings()).and_then(|project| {
            let build = build::in_memory(&project)?;
            restart(&project)?;
            build::write(&build)
        });
        built.unwrap_or_else(console::report);
        status!("\nWaiting for a change.");
        wait_for_change(&folder);
        // An editor may save in several steps.
        thread::sleep(POLL);
        folder = Folder::new(folder.root());
    }
}

fn wait_for_change(folder: &Folder) {
    for poll in (0..POLLS_PER_READING).cycle() {
        if folder.has_new_stamps() || poll == 0 && folder.has_changed() {
            break;
        }
        thread::sleep(POLL);
    }
}
