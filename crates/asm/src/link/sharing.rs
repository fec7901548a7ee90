//! Sections that share memory: overlays, and start-up code that lies over variables.

use isa::Flow;
use rustc_hash::FxHashMap;

use super::code::Code;
use super::reach::Reach;
use crate::fault::Fault;
use crate::names::{Name, Names};
use crate::object::{Object, SectionId, SectionOffset};
use crate::symbols::Symbols;
use crate::{Options, is_within};

/// Decides which overlays are in the image, and gives each section of start-up code its host.
pub(super) fn share(
    object: &mut Object,
    symbols: &Symbols,
    reach: &Reach,
    order: &[u32],
    options: &Options,
    faults: &mut Vec<Fault>,
) {
    load_lone_overlays(object, &symbols.names, reach, options);
    for id in reach.live() {
        if let Some(host) = object.sections[id].placement.over {
            faults.extend(lodge(object, &symbols.names, reach, id, host).err());
        }
    }
    if object.sections.iter().any(|section| section.host.is_some()) {
        let code = Code::new(object, symbols, reach, order);
        faults.extend(late_use(&code, &symbols.names, reach));
        faults.extend(early_use(&code, &symbols.names, reach));
    }
}

/// An overlay whose bytes can only be those of one section starts out with them.
fn load_lone_overlays(object: &mut Object, names: &Names, reach: &Reach, options: &Options) {
    let mut candidates: FxHashMap<Name, Vec<SectionId>> = FxHashMap::default();
    for id in reach.live() {
        let section = &object.sections[id];
        let comes_later = section.placement.packed
            || section
                .name
                .is_some_and(|it| options.loaded_later.iter().any(|name| *name == names.text(it)));
        if let Some(overlay) =
            section.placement.overlay.filter(|_| section.has_content() && !comes_later)
        {
            candidates.entry(overlay).or_default().push(id);
        }
    }
    for ids in candidates.into_values() {
        if let [id] = ids[..] {
            let placement = object.sections[id].placement;
            // Elsewhere it might lie where no tape can put it.
            let is_in_ram = |address| object.regions.iter().take(1).any(|it| it.contains(address));
            object.sections[id].is_first_overlay =
                placement.region.is_none() && placement.address.is_none_or(is_in_ram);
        }
    }
}

/// Puts `guest`, and the sections that it names `with`, over the variables called `host`.
fn lodge(
    object: &mut Object,
    names: &Names,
    reach: &Reach,
    guest: SectionId,
    host: Name,
) -> Result<(), Fault> {
    let (span, all) = (object.sections[guest].span, SectionId::all(object.sections.len()));
    let name_of = |id: SectionId| object.sections[id].name.map(|name| names.text(name));
    let unknown = |name: Name| {
        let (name, known): (_, Vec<_>) =
            (names.text(name), all.clone().filter_map(name_of).collect());
        Fault::new(span, format!("there is no section `{name}`"))
            .with_nearest(&name, known.iter().map(|it| &**it))
    };
    let host = all
        .clone()
        .find(|&id| object.sections[id].name == Some(host))
        .ok_or_else(|| unknown(host))?;
    let is_plain = |id: SectionId| {
        let it = object.sections[id].placement;
        it.address.is_none() && it.region.is_none() && it.overlay.is_none() && !it.strided
    };
    if !object.sections[host].is_variables() || !is_plain(host) {
        let fault =
            Fault::new(span, "start-up code can only lie over variables that float in `ram`");
        return Err(fault.with_note(object.sections[host].span, "this section is of another kind"));
    }
    let mut guests = vec![guest];
    for &group in &object.sections[guest].companions {
        let is_named =
            |&id: &SectionId| name_of(id).is_some_and(|name| is_within(&name, &names.text(group)));
        all.clone().find(is_named).ok_or_else(|| unknown(group))?;
        guests.extend(reach.live().filter(is_named).filter(|&id| id != host));
    }
    if let Some(&id) = guests.iter().find(|&&id| !is_plain(id)) {
        let message = format!(
            "{} has a place of its own, so it cannot lie over variables",
            object.sections[id].describe(names)
        );
        return Err(Fault::new(span, message).with_note(object.sections[id].span, "it starts here"));
    }
    if reach.sections[host] {
        guests.into_iter().for_each(|id| object.sections[id].host = Some(host));
    }
    Ok(())
}

/// An error if what stays in memory needs what is overwritten, or is tied to it.
fn late_use(code: &Code, names: &Names, reach: &Reach) -> Option<Fault> {
    let sections = &code.object.sections;
    reach.live().find_map(|id| {
        let differs = |other: &SectionId| sections[*other].host != sections[id].host;
        let is_guest = |other: &SectionId| sections[*other].host.is_some();
        let mut needed = code
            .pointers(id)
            .iter()
            .map(|it| it.1.section)
            .filter(is_guest)
            .chain(reach.follower(id));
        let other = needed.find(differs)?;
        let (user, used) = (sections[id].describe(names), sections[other].describe(names));
        let fault = Fault::new(
            sections[id].span,
            format!("{user} needs {used}, but only one of them lies over variables"),
        );
        Some(
            fault.with_help(
                "start-up code is left by a `jmp`, and nothing that stays may refer to it",
            ),
        )
    })
}

/// An error if start-up code, or a routine that it calls, uses the variables under it.
fn early_use(code: &Code, names: &Names, reach: &Reach) -> Option<Fault> {
    let sections = &code.object.sections;
    reach.live().find_map(|guest| {
        let host = sections[guest].host?;
        let is_call = |at: SectionOffset| {
            let instruction = code.at(SectionOffset { offset: at.offset - 1, ..at }, reach);
            instruction.is_some_and(|it| it.opcode.flow == Flow::Call)
        };
        let pointers = code.pointers(guest).iter();
        let callees = pointers.clone().filter(|it| it.2 && is_call(it.0)).map(|it| it.1);
        let named =
            code.run_from(callees, reach, true).filter_map(|(at, it)| Some((at, it.place()?)));
        let (user, _) =
            pointers.map(|it| (it.0, it.1)).chain(named).find(|it| it.1.section == host)?;
        let (guest, host) = (&sections[guest], sections[host].describe(names));
        let fault = Fault::new(
            guest.span,
            format!("{} uses {host}, over which it lies", guest.describe(names)),
        );
        Some(fault.with_note(sections[user.section].span, "the use is in this section"))
    })
}
