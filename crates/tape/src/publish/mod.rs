//! From a program's bytes to the files that users load.

mod autostart;
mod free;
mod loaders;
mod mega_module;
mod module;
mod one_file;
mod readers;
mod refusal;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use hardware::{MEMORY_SIZE, Model, port, screen};
pub use loaders::{Loader, Loaders};
pub use module::module_stub;
pub use readers::READER_SECTION;
pub use refusal::Refusal;
use serde::{Deserialize, Serialize};

use self::one_file::OneFile;
use self::readers::Reader;
use crate::{Format, Header, Name, Numbered, Snapshot, Sound, Tape, WriteError, timestamp};

/// The choices that a manifest or a command line makes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The name on tape. It is made from the program's own if absent.
    pub name: Option<Name>,
    /// What to type after `MGLD`.
    pub number: u8,
    /// Unpack after loading, if that makes the tape shorter.
    pub packed: bool,
    /// Start without `JUMP`, through a loader of our own that can fill any RAM.
    pub autostart: bool,
    pub sound: Sound,
}

#[derive(Clone, Debug, Default)]
pub struct Program<'a> {
    pub name: &'a str,
    /// The stored parts of memory with their addresses. They do not overlap.
    pub runs: Vec<(u16, &'a [u8])>,
    /// The memory that it uses besides, in address order, if that is known. Loaders keep out of it or clear it.
    pub variables: Vec<Range<usize>>,
    /// It lies where the monitor cannot load it, through no choice of its author, so it autostarts.
    pub needs_loader: bool,
    /// The byte for the gaps between runs.
    pub fill: u8,
    /// The lowest address if absent.
    pub entry: Option<u16>,
    /// The models that it must load on. Empty means all.
    pub models: &'a [Model],
    /// Shown while the rest loads, which implies autostart: 256 lines of 48 or 64 video bytes.
    pub picture: Option<&'a [u8]>,
    /// What follows the program on tape, for it to load itself, each with a name for the timeline.
    pub blocks: Vec<(&'a str, Numbered<'a>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    Tape(Format),
    FastSound,
    Module,
    MegaModule,
    Snapshot,
}

impl Output {
    pub const EXTENSIONS: [&str; 7] = ["ptp", "pmd", "wav", "fast.wav", "rmm", "mrm", "psn"];

    /// What a file is, by the end of its name.
    pub fn of_name(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().rsplit_once('.')? {
            (stem, "wav") if stem.ends_with(".fast") => Some(Self::FastSound),
            (_, "rmm") => Some(Self::Module),
            (_, "mrm") => Some(Self::MegaModule),
            (_, "psn") => Some(Self::Snapshot),
            (_, other) => Format::from_extension(other).map(Self::Tape),
        }
    }
}

/// One output. It displays as what to type and how long that takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Product {
    /// The file, unless it is a sound.
    pub bytes: Vec<u8>,
    /// A sound is held as its tape until [`Product::file`] is asked for, as it is 400 times larger.
    pub sound: Option<Tape>,
    pub starts: Vec<Start>,
    /// From PLAY to the program's first instruction, unpacking included. Zero if it is no tape.
    pub seconds: f64,
    pub timeline: Vec<Span>,
}

/// How to start an output on some models.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    pub models: Vec<Model>,
    /// Monitor commands, each to be followed by EOL. None for what starts at a reset.
    pub commands: Vec<String>,
}

/// One thing on a tape, in seconds from its start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub name: String,
    pub start: f64,
    pub seconds: f64,
}

/// Makes each of `outputs`, in that order. Tapes share their packing.
pub fn publish(
    program: &Program,
    options: &Options,
    outputs: &[Output],
    loaders: &dyn Loaders,
) -> Result<Vec<Product>, Refusal> {
    let job = Job::new(program, options, loaders)?;
    let wants_tape = outputs.iter().any(|output| matches!(output, Output::Tape(_)));
    let (tape, about) = if wants_tape { job.tape()? } else { Default::default() };
    let product = |output: &Output| match *output {
        Output::Tape(Format::Pmd) if tape.blocks.len() > 2 => Err(Refusal::NotOneFile),
        Output::Tape(Format::Wav) => Ok(Product { sound: Some(tape.clone()), ..about.clone() }),
        Output::Tape(format) => Ok(Product { bytes: tape.write(format)?, ..about.clone() }),
        Output::FastSound => job.fast_sound(),
        Output::Module => module::make(&job),
        Output::MegaModule => mega_module::make(&job),
        Output::Snapshot => Ok(job.snapshot()),
    };
    outputs.iter().map(product).collect()
}

/// A program that fits the RAM of its models, with its defaults filled in.
#[derive(Clone)]
struct Job<'a> {
    program: &'a Program<'a>,
    options: &'a Options,
    loaders: &'a dyn Loaders,
    /// In address order; none is empty.
    runs: Vec<(usize, &'a [u8])>,
    entry: u16,
    /// In order, each once.
    models: Vec<Model>,
    packs: bool,
    /// Bytes that take the place of the program's own, with their address.
    patch: (usize, Vec<u8>),
}

impl<'a> Job<'a> {
    fn new(
        program: &'a Program<'a>,
        options: &'a Options,
        loaders: &'a dyn Loaders,
    ) -> Result<Self, Refusal> {
        let stored = program.runs.iter().filter(|(_, bytes)| !bytes.is_empty());
        let mut runs: Vec<_> = stored.map(|&(address, bytes)| (address.into(), bytes)).collect();
        runs.sort_by_key(|&(address, _)| address);
        let entry = program.entry.unwrap_or(runs.first().ok_or(Refusal::Empty)?.0 as u16);
        let claimed = |model: &Model| program.models.is_empty() || program.models.contains(model);
        let models = Model::ALL.into_iter().filter(claimed).collect();
        let (packs, patch) = (options.packed, (0, Vec::new()));
        let job = Self { program, options, loaders, runs, entry, models, packs, patch };
        job.check_memory()?;
        Ok(job)
    }

    fn check_memory(&self) -> Result<(), Refusal> {
        let &(last, bytes) = self.runs.last().ok_or(Refusal::Empty)?;
        if last + bytes.len() > MEMORY_SIZE {
            return Err(Refusal::PastMemory { address: last, size: bytes.len() });
        }
        for &model in &self.models {
            if let Some(address) = self.addresses().find(|&address| !model.stores(address as u16)) {
                return Err(Refusal::NoRam { address, model });
            }
            if model.is_rom(self.entry) {
                return Err(Refusal::EntryUnderRom { entry: self.entry, model });
            }
        }
        if !self.addresses().any(|address| address == self.entry.into()) {
            return Err(Refusal::EntryOutside { entry: self.entry });
        }
        let whole_screens = [screen::COLUMNS * screen::HEIGHT, screen::SIZE];
        match self.program.picture {
            Some(bytes) if !whole_screens.contains(&bytes.len()) => {
                Err(Refusal::PictureSize { size: bytes.len() })
            }
            _ => Ok(()),
        }
    }

    /// Where the RAM ends that every model can write and read back from address 0.
    fn plain_ram_end(&self) -> usize {
        self.models[0].ram()[0].end as usize
    }

    fn addresses(&self) -> impl Iterator<Item = usize> {
        self.runs.iter().flat_map(|&(address, bytes)| address..address + bytes.len())
    }

    /// All of memory, with zeros outside the program.
    fn memory(&self) -> Vec<u8> {
        let mut memory = vec![0; MEMORY_SIZE];
        for (&(address, bytes), &(next, _)) in self.runs.iter().zip(&self.runs[1..]) {
            if next < screen::BASE.into() {
                memory[address + bytes.len()..next].fill(self.program.fill);
            }
        }
        for &(address, bytes) in self.runs.iter().chain([&(self.patch.0, &self.patch.1[..])]) {
            memory[address..][..bytes.len()].copy_from_slice(bytes);
        }
        memory
    }

    /// The models in groups that agree on `key`.
    fn families<K: PartialEq>(&self, key: impl Fn(Model) -> K) -> impl Iterator<Item = &[Model]> {
        self.models.chunk_by(move |&a, &b| key(a) == key(b))
    }

    fn header(&self, number: u8, address: usize, models: &[Model]) -> Result<Header, Refusal> {
        let name = self.options.name.unwrap_or_else(|| Name::resembling(self.program.name));
        if !name.is_ascii_text() {
            return Err(Refusal::Name { name: name.into() });
        }
        match models.iter().find(|model| number > model.monitor().highest_file_number) {
            Some(&model) => Err(Refusal::Number { number, model }),
            None => {
                Ok(Header { number, kind: Header::CODE, address: address as u16, length: 0, name })
            }
        }
    }

    /// The program's blocks, if a loader can tell them apart and hold them.
    fn checked_blocks(&self) -> Result<&[(&'a str, Numbered<'a>)], Refusal> {
        let mut numbered = [None; 256];
        for (name, block) in &self.program.blocks {
            // A second copy of a block does no harm.
            let (first, data) =
                numbered[usize::from(block.number)].get_or_insert((name, block.data));
            if *data != block.data {
                let (first, second) = (first.to_string(), name.to_string());
                return Err(Refusal::SameNumber { number: block.number, first, second });
            }
            if !(1..MEMORY_SIZE).contains(&block.data.len()) {
                return Err(Refusal::BlockSize { name: name.to_string(), size: block.data.len() });
            }
        }
        Ok(&self.program.blocks)
    }

    fn tape(&self) -> Result<(Tape, Product), Refusal> {
        self.check_reader()?;
        let autostarts =
            self.options.autostart || self.program.needs_loader || self.program.picture.is_some();
        let boot = if autostarts { autostart::boot(self, Reader::Usual) } else { self.one_file() };
        self.with_blocks(boot?, Numbered::to_block)
    }

    fn fast_sound(&self) -> Result<Product, Refusal> {
        let mut job = self.reading_with(Reader::Fast)?;
        job.models.retain(|&model| model != Model::One);
        if job.models.is_empty() {
            return Err(Refusal::FastOnModel1);
        }
        let boot = autostart::boot(&job, Reader::Fast)?;
        let (tape, about) = job.with_blocks(boot, Numbered::to_fast_block)?;
        Ok(Product { sound: Some(tape), ..about })
    }

    fn with_blocks(
        &self,
        Boot { mut tape, starts, last_work }: Boot,
        frame: fn(&Numbered<'a>) -> Vec<u8>,
    ) -> Result<(Tape, Product), Refusal> {
        let seconds = tape.seconds() + hardware::seconds(last_work);
        let mut names: Vec<_> = tape.items().iter().map(|item| item.content.to_string()).collect();
        // Where `JUMP` is typed, the user has stopped the tape anyway.
        let runs_on = starts[0].commands.len() == 1;
        let mut blocks = self.checked_blocks()?.to_vec();
        if let Some((_, first)) = blocks.first_mut().filter(|_| runs_on) {
            first.pause += autostart::pause_for(last_work);
            autostart::take_pause(&mut tape, &mut first.pause);
        }
        for (name, block) in blocks {
            tape.blocks.push(frame(&block));
            names.push(name.to_string());
        }
        let spans = tape.items().into_iter().zip(names).map(|(item, name)| Span {
            name,
            start: item.time.start,
            seconds: item.time.end - item.time.start,
        });
        let about = Product { starts, seconds, timeline: spans.collect(), ..Product::default() };
        Ok((tape, about))
    }

    fn one_file(&self) -> Result<Boot, Refusal> {
        let file = OneFile::new(self)?;
        let number = self.options.number;
        let mut tape = Tape::default();
        tape.push_file(self.header(number, file.address, &self.models)?, &file.bytes);
        let commands = vec![format!("MGLD {number:02}"), format!("JUMP {:04X}", file.start)];
        let starts = vec![Start { models: self.models.clone(), commands }];
        Ok(Boot { tape, starts, last_work: file.clocks })
    }

    fn snapshot(&self) -> Product {
        let usual = self.models.iter().find(|&&model| model == Model::default());
        let model = *usual.unwrap_or(&self.models[self.models.len() - 1]);
        let monitor = model.monitor();
        let snapshot = Snapshot {
            model,
            interrupts: true,
            registers: [0, 0, 0, 0, self.entry, monitor.entry_sp],
            system_ports: [monitor.system_mode, port::ROM_VISIBLE, 0],
            rom: Vec::new(),
            ram: self.memory(),
        };
        Product { bytes: snapshot.write(), ..Product::default() }
    }
}

/// The part of a tape that gets the program running.
struct Boot {
    tape: Tape,
    starts: Vec<Start>,
    /// Clocks from the end of the tape to the program's entry.
    last_work: u64,
}

impl Product {
    /// The bytes to write. `form` is how a sound is written.
    pub fn file(&self, form: Sound) -> Result<Cow<'_, [u8]>, WriteError> {
        self.sound.as_ref().map_or(Ok((&self.bytes).into()), |tape| Ok(tape.to_wav(form)?.into()))
    }

    /// The address to type after `JUMP`, unless it starts by itself.
    pub fn jump(&self) -> Option<u16> {
        let mut commands = self.starts.iter().flat_map(|start| &start.commands);
        commands.find_map(|command| u16::from_str_radix(command.strip_prefix("JUMP ")?, 16).ok())
    }
}

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = |start: &Start| {
            let keys = match &start.commands[..] {
                [] => "starts at a reset".to_owned(),
                commands => format!("type {}", commands.join(", then ")),
            };
            let models: Vec<_> = start.models.iter().map(Model::to_string).collect();
            match models.len() {
                count if count == Model::ALL.len() => keys,
                1 => format!("{keys} on model {}", models[0]),
                _ => format!("{keys} on models {}", models.join(", ")),
            }
        };
        let mut parts: Vec<_> = self.starts.iter().map(way).collect();
        if parts.is_empty() {
            parts.push("starts when it is opened".to_owned());
        } else if self.seconds > 0.0 {
            // Rounded up, as a budget is.
            parts.push(format!("loads in {}", timestamp((self.seconds * 10.0).ceil() / 10.0)));
        }
        f.write_str(&parts.join("; "))
    }
}
