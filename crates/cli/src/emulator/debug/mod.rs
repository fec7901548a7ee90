//! `pmd85 dap`.

mod targets;
mod window;

use std::ffi::OsString;
use std::io;
use std::path::Path;

use clap::Parser;
use emulator::Machine;
use miette::{Result, miette};
use project::disk::{self, Seal};

use self::window::DebugWindow;
use super::launch::Subject;
use super::live::Look;
use super::pictures;

struct Host;

// A launch's arguments, as the options of `run` that they stand for.
#[derive(Parser)]
#[command(name = "args", no_binary_name = true, disable_help_flag = true)]
struct Options {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    look: Look,
}

pub(super) fn serve() -> Result<()> {
    dap::serve(io::stdin(), &mut io::stdout(), &Host)
}

impl dap::Host for Host {
    fn launch(&self, launch: &dap::Launch) -> Result<dap::Target> {
        match (&launch.recording, &launch.test) {
            (Some(recording), _) => targets::recording(launch, recording),
            _ if launch.tick.is_some() => Err(miette!("`tick` needs a `recording`")),
            (_, Some(filter)) => targets::test(launch, filter),
            _ if targets::test_file(launch).is_some() => targets::test(launch, ""),
            _ => targets::program(Options::of(launch)?.subject.launch()?),
        }
    }

    fn open_window(&self, launch: &dap::Launch) -> Result<Box<dyn dap::Window>> {
        Ok(Box::new(DebugWindow::open(&Options::of(launch)?.look)?))
    }

    fn screenshot(&self, launch: &dap::Launch, machine: &Machine, path: &Path) -> Result<()> {
        let look = Options::of(launch)?.look;
        let png = pictures::screenshot(machine, look.palette, look.scale.unwrap_or(1))?;
        Ok(disk::write(path, &Seal::picture(png), disk::NO_INPUTS)?)
    }
}

impl Options {
    fn of(launch: &dap::Launch) -> Result<Self> {
        let mut words = Vec::from_iter(launch.args.iter().map(OsString::from));
        words.extend(launch.keys.iter().map(|keys| format!("--keys={keys}").into()));
        words.extend(launch.program_name.iter().map(|name| format!("--program={name}").into()));
        match &launch.program {
            Some(file) => words.extend(["--".into(), launch.resolve(file).into()]),
            None => words.extend(["--project".into(), targets::folder(launch)?.root().into()]),
        }
        Self::try_parse_from(words).map_err(|error| {
            let text = error.to_string();
            miette!(
                "{}",
                text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ")
            )
        })
    }
}
