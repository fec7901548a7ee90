//! Chooses the machine for a program.

use emulator::{Machine, Model};

use crate::{Error, Medium};

/// What is known of the machine that is wanted. The default leaves all to the medium.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The model, whatever the ROM or the program is for.
    pub model: Option<Model>,
    /// A real monitor to boot.
    pub rom: Option<Vec<u8>>,
    /// A ROM module to plug in.
    pub module: Option<Vec<u8>>,
    /// The models that the program is made for, if that is known.
    pub program_models: Vec<Model>,
}

impl Setup {
    /// A machine that has just been switched on, ready for `medium`.
    pub fn machine_for(&self, medium: &Medium) -> Result<Machine, Error> {
        let mut rom = self.rom.as_deref();
        let model = match medium {
            Medium::Snapshot(snapshot) => {
                rom = rom.or(Some(&snapshot.rom[..]).filter(|own| !own.is_empty()));
                match self.model.filter(|&wanted| wanted != snapshot.model) {
                    Some(wanted) => {
                        return Err(Error::SnapshotModel { own: snapshot.model, wanted });
                    }
                    None => snapshot.model,
                }
            }
            Medium::Module(_) | Medium::MegaModule(_) if self.module.is_some() => {
                return Err(Error::TwoModules);
            }
            Medium::Module(module) | Medium::MegaModule(module)
                if self.program_models.is_empty() =>
            {
                let boots = |it: &Model| it.monitor().module_boot_opcode == module.first().copied();
                // With a real monitor, a module that does not boot can be started by hand.
                let models = Model::ALL.into_iter().filter(boots).filter(|_| self.rom.is_none());
                self.choose_model(&Vec::from_iter(models))?
            }
            _ => self.choose_model(&self.program_models)?,
        };
        let mut machine =
            rom.map_or(Ok(Machine::new(model)), |rom| Machine::with_rom(model, rom))?;
        if let Some(module) = &self.module {
            machine.plug(module)?;
        }
        Ok(machine)
    }

    /// The model that was asked for, or else that of the ROM, or else one of `suitable`.
    fn choose_model(&self, suitable: &[Model]) -> Result<Model, Error> {
        let of_rom = self.rom.as_deref().and_then(emulator::model_of_rom);
        match (self.model, of_rom, suitable.iter().copied().min()) {
            (Some(model), ..) => Ok(model),
            (_, Some(rom), Some(needed)) if rom < needed => Err(Error::OlderRom { rom, needed }),
            (_, Some(model), _) => Ok(model),
            _ if suitable.contains(&Model::default()) => Ok(Model::default()),
            _ => Ok(suitable.first().copied().unwrap_or_default()),
        }
    }
}
