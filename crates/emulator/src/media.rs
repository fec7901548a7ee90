//! Gets programs into a machine: from a tape, a ROM module or a snapshot.
//!
//! With a real ROM, starting means typing to the monitor, so each way gives the keys as a script.

use hardware::screen::FRAME_CLOCKS;
use hardware::{MEGA_MODULE_SIZE, MODULE_SIZE, Model, Monitor, Routine, port};
use tape::{Cassette, Header, Snapshot, Tape};

use crate::devices::deck::Deck;
use crate::stand_in::Inner;
use crate::{Flag, Machine, Motor, Registers, Script};

/// The bytes of a module that a monitor copies to RAM and runs.
const MODULE_STUB: usize = 14;
/// Real autostarting files for models 1 and 2 run up to two bytes into the ROM.
const OLDER_LOADERS_END: usize = 0x8002;

#[derive(Debug, PartialEq, thiserror::Error, miette::Diagnostic)]
pub enum StartError {
    #[error("a monitor ROM has 1 to 8 KiB, and this has {0} bytes")]
    RomSize(usize),
    #[error("this is the monitor of model {made_for}, which does not run on model {model}")]
    RomOfOtherModel { made_for: Model, model: Model },
    #[error(
        "a ROM module has at most {MODULE_SIZE} bytes, or a MEGA one {MEGA_MODULE_SIZE}, and this has {0}"
    )]
    ModuleSize(usize),
    #[error("this ROM module does not start by itself on model {0}")]
    #[diagnostic(help(
        "try another `--model`, or give a monitor with `--rom FILE` and type its command"
    ))]
    NoBoot(Model),
    #[error("the tape has no machine-code file, of type `?`")]
    #[diagnostic(help("for BASIC, give `--rom FILE --module FILE --manual` and type its command"))]
    NoCode,
    #[error("this tape starts by itself only on the models before 3")]
    #[diagnostic(help("try `--model 2a`, or give the monitor with `--rom FILE`"))]
    OlderModel,
    #[error("this is a fast tape, and model 1 reads only the usual speed")]
    #[diagnostic(help("try `--model 2a`, or the program's ordinary tape"))]
    FastTape,
    #[error("the file has number {number}, and `MGLD` on model {model} takes none so high")]
    Number { number: u8, model: Model },
}

impl Machine {
    /// Puts a rewound tape into the recorder.
    pub fn insert(&mut self, tape: impl Into<Cassette>) {
        self.board.usart.deck = Deck::new(tape.into());
    }

    pub fn has_tape(&self) -> bool {
        self.board.usart.deck.length() > 0
    }

    pub fn motor(&self) -> Motor {
        self.board.usart.deck.motor
    }

    pub fn set_motor(&mut self, motor: Motor) {
        self.board.usart.deck.set_motor(motor, self.clock);
    }

    pub fn seek_tape(&mut self, seconds: f64) {
        self.board.usart.deck.seek(hardware::clocks(seconds), self.clock);
    }

    /// Seconds from the start of the tape.
    pub fn tape_position(&self) -> f64 {
        hardware::seconds(self.board.usart.deck.position(self.clock))
    }

    /// Whether the program is reading a tape that moves.
    pub fn is_loading(&self) -> bool {
        self.is_loading_within(FRAME_CLOCKS)
    }

    /// The same, allowing for a pause of `clocks`.
    pub(crate) fn is_loading_within(&self, clocks: u64) -> bool {
        self.board.usart.deck.is_loading(self.clock, clocks)
    }

    /// The seconds for which the program has been reading the tape, in all.
    pub fn loading_time(&self) -> f64 {
        hardware::seconds(self.board.usart.deck.loading_clocks)
    }

    /// What the program has saved.
    pub fn saved_tape(&self) -> &Tape {
        &self.board.usart.sent
    }

    /// Plugs in a ROM module. One of more than a page is a MEGA module.
    pub fn plug(&mut self, module: &[u8]) -> Result<(), StartError> {
        if module.len() > MEGA_MODULE_SIZE {
            return Err(StartError::ModuleSize(module.len()));
        }
        self.board.module.rom = module.into();
        Ok(())
    }

    /// Inserts `tape`, for the script to load its first program and start it: by itself if it
    /// does so, otherwise at `entry` or its first byte.
    pub fn start_tape(
        &mut self,
        tape: impl Into<Cassette>,
        entry: Option<u16>,
    ) -> Result<Script, StartError> {
        let (cassette, model, monitor) = (tape.into(), self.model(), self.model().monitor());
        if model == Model::One && cassette.tape.has_fast_blocks() {
            return Err(StartError::FastTape);
        }
        let headers = cassette.tape.blocks.iter().filter_map(|block| Header::parse(block));
        let files: Vec<_> = headers.filter(|header| header.kind == Header::CODE).take(2).collect();
        // A tape that starts by itself on all models has a second first file for model 3.
        let second = files.get(1).filter(|file| model == Model::Three && autostarts(file, model));
        let file = second.or(files.first()).ok_or(StartError::NoCode)?;
        let is_for_older = model == Model::Three
            && entry.is_none()
            && autostarts(file, Model::Two)
            && usize::from(file.address) + file.length <= OLDER_LOADERS_END;
        if is_for_older && !self.has_rom {
            return Err(StartError::OlderModel);
        }
        let (number, entry) = (file.number, entry.unwrap_or(file.address));
        self.insert(cassette);
        if !self.has_rom {
            self.load(Monitor::WANTED_FILE, &[number, Header::CODE]);
            self.write_word(monitor.entry_sp, entry);
            self.write_word(monitor.autostart_word, Inner::Loaded.address(model));
            self.registers.sp = monitor.autostart_word;
            self.registers.pc = Routine::LoadFile.address(model);
            return Ok(keys("{tape}"));
        }
        if number > monitor.highest_file_number {
            return Err(StartError::Number { number, model });
        }
        let load = format!("MGLD {number:02}\n{{tape}}");
        Ok(self.after_boot(&if is_for_older {
            // This copies a monitor like that of model 2 to RAM.
            format!("JUMP FFF0\n{{wait 2}}{load}")
        } else if autostarts(file, model) {
            load
        } else {
            format!("{load}JUMP {entry:04X}\n{{tape}}")
        }))
    }

    /// Plugs `module` in and lets it boot.
    pub fn start_module(&mut self, module: &[u8]) -> Result<Script, StartError> {
        self.plug(module)?;
        let model = self.model();
        let stub = module.first_chunk::<MODULE_STUB>();
        let boots = |stub: &&[u8; _]| Some(stub[0]) == model.monitor().module_boot_opcode;
        match stub.filter(boots) {
            _ if self.has_rom => Ok(self.boot()),
            Some(stub) => Ok(self.enter_stub(stub)),
            None => Err(StartError::NoBoot(model)),
        }
    }

    /// The same, but on a model that does not boot it, the script gives the `JOB` that starts it.
    pub fn start_mega_module(&mut self, module: &[u8]) -> Result<Script, StartError> {
        let Some((stub, job)) = tape::module_stub(module, self.model()) else {
            return self.start_module(module);
        };
        self.plug(module)?;
        Ok(if self.has_rom { self.after_boot(&format!("{job}\n")) } else { self.enter_stub(stub) })
    }

    fn enter_stub(&mut self, stub: &[u8]) -> Script {
        self.load(Monitor::LAST_HEADER, stub);
        self.registers.set_flag(Flag::Zero, true);
        self.registers.pc = Monitor::LAST_HEADER;
        Script::default()
    }

    /// Takes on the state of a snapshot of the same model.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let ([psw, bc, de, hl, pc, sp], [mode, c, a]) = (snapshot.registers, snapshot.system_ports);
        self.registers = Registers { bc, de, hl, pc, sp, ..Registers::default() };
        self.registers.set_psw(psw);
        self.set_up_ports(mode);
        self.output(port::SYSTEM, c);
        self.output(port::KEY_COLUMN, a);
        self.load(0, &snapshot.ram);
    }

    /// Does what `JUMP` does, except that a return starts the monitor afresh.
    pub fn jump(&mut self, entry: u16) {
        let model = self.model();
        (self.registers.sp, self.registers.pc) = (model.monitor().entry_sp, entry);
        self.write_word(self.registers.sp, model.rom().start as u16);
    }

    /// The script that waits for the monitor's prompt, if there is a monitor.
    pub fn boot(&self) -> Script {
        if self.has_rom { self.after_boot("") } else { Script::default() }
    }

    fn after_boot(&self, text: &str) -> Script {
        // Model 3 tests its memory first.
        let seconds = if self.model() == Model::Three { 6 } else { 2 };
        keys(&format!("{{wait {seconds}}}{text}"))
    }
}

fn autostarts(file: &Header, model: Model) -> bool {
    usize::from(model.monitor().autostart_word.wrapping_sub(file.address)) + 1 < file.length
}

fn keys(text: &str) -> Script {
    text.parse().expect("the monitor's commands can be typed")
}
